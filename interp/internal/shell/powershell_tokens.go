package shell

import (
	"regexp"

	"github.com/modctl/modctl/internal/text/lazy"
)

// PowerShellTokens are shared with JavaScript. The first group of each is what is taken, and what follows that only looks ahead.
var PowerShellTokens = map[string]func() *regexp.Regexp{
	"space":     lazy.Regexp("^([ \\t]+|`\\n|<#[^\\x00]*?#>|#[^\\n]*)"),
	"separator": lazy.Regexp(`^([;\n]+)`),
	"keyword": lazy.Regexp(`(?i)^(if|elseif|else|while|for|do|until|switch|try|catch|finally|trap|begin|process|end|default|param|return|throw|exit|break|continue|` +
		`(?:function|filter|using +\w+) +[^\s({]+)(?:$|[\s;({}])`),
	"foreach":    lazy.Regexp(`(?i)^(foreach\s*\(\s*\$(\w+)\s+in\s)`),
	"function":   lazy.Regexp(`(?i)^(function +([\w-]+)\s*(?:\(([^()]*)\)\s*)?\{\s*(?:param\s*\(((?:[^()]|\([^()]*\))*)\))?)`),
	"ifMissing":  lazy.Regexp(`(?i)^(if\s*)\(\s*(?:-not|!)\s*\(\s*test-path [^();|]*\)\s*\)\s*\{`),
	"chain":      lazy.Regexp(`^(&&|\|\||&)`),
	"pipe":       lazy.Regexp(`^(\s*\|)(?:$|[^|])`),
	"call":       lazy.Regexp(`^(&[ \t]*|\.[ \t]+)`),
	"expression": lazy.Regexp(`(?i)^()(?:[$(\['"{!,+-]|@[({'"]|\d[\d.]*(?:[kmgt]b)?(?:$|[^\w.]))`),
	"assignment": lazy.Regexp(`(?i)^((?:\[[\w.\[\]]+\][ \t]*)?\$(env:)?(?:\w+:)?(\w+)[ \t]*(\+?)=\s*)`),
	"key":        lazy.Regexp(`^(["']?([\w.-]+)["']?[ \t]*=\s*)`),
	"operator":   lazy.Regexp(`^((-[a-zA-Z]+|\.\.|\?\??|[-+*/%]?=|[-+*/%,:])\s*)`),
	"prefix":     lazy.Regexp(`^((?:-[a-zA-Z]+|[!,+-])[ \t]*)`),
	"type":       lazy.Regexp(`^(\[(?:[\w.]*\.)?(\w+)(?:\[[\w.,\[\] ]*\]|\([^()]*\))?\][ \t]*)`),
	"number":     lazy.Regexp(`(?i)^(\d+(?:\.\d+)?\w*)`),
	"group":      lazy.Regexp(`^([$@]?\(|@?\{)`),
	"member":     lazy.Regexp(`^((?:\??\.|::)(\$?\w+|'[^'\n]*'|"[^"\n]*")(\(?)|\+\+|--)`),
	"variable":   lazy.Regexp(`(?i)^(\$(?:\{(env:)?([^}]+)\}|(env:)?(?:(?:script|global|local|using):)?(\w+|[?$^])))`),
	"quote":      lazy.Regexp(`^(@(['"])[ \t]*\n|['"])`),
	"escape":     lazy.Regexp("^(`([^\\n]))"),
	"bare":       lazy.Regexp("^([^\\s|;&(){},'\"`$]+)"),
	"quoted":     lazy.Regexp("^([^\"`$]+|`)"),
	"hereText":   lazy.Regexp("^([^`$]+|`)"),
	"argument":   lazy.Regexp(`^()[^\s|;&)},<]`),
	"value":      lazy.Regexp(`^()(?:[({'"]|[$@]\(|@[{'"]|\$[\w:]+(?:\.[a-zA-Z]|\[))`),
	"parameter":  lazy.Regexp(`^(-([a-zA-Z]\w*))(?:$|[\s:;|(){}])`),
	"splat":      lazy.Regexp(`^(@(\w+))(?:$|[\s;|)}])`),
	"verbatim":   lazy.Regexp(`^(--%([^\n|]*[^\s|]))`),
	"comma":      lazy.Regexp(`^([ \t]*,\s*)`),
	"redirect":   lazy.Regexp(`^([\d*]?>(?:(&\d)|>?[ \t]*))`),
}

// WindowsFolders gives the folder that each of Windows's variables and special folders stands for.
var WindowsFolders = map[string]string{
	"HOME": "~", "USERPROFILE": "~", "HOMEPATH": "~", "PWD": ".", "CD": ".", "ONEDRIVE": "~/OneDrive", "APPDATA": "~/AppData/Roaming", "LOCALAPPDATA": "~/AppData/Local",
	"TEMP": "~/AppData/Local/Temp", "TMP": "~/AppData/Local/Temp", "SYSTEMDRIVE": "C:", "WINDIR": "C:/Windows", "SYSTEMROOT": "C:/Windows",
	"PROGRAMFILES": "C:/Program Files", "PROGRAMDATA": "C:/ProgramData", "PUBLIC": "C:/Users/Public", "MYDOCUMENTS": "~/Documents", "DESKTOP": "~/Desktop",
}

// These are shared with JavaScript too.
var (
	// LoadsVariables matches a pipeline that puts what it reads into the environment.
	LoadsVariables = lazy.Regexp(`(?i)set-(?:item|content) [^;|]*env:|setenvironmentvariable`)
	// WebParameter matches one with which curl and wget are Invoke-WebRequest, as in Windows PowerShell.
	WebParameter = lazy.Regexp(`(?i)^(?:uri|outfile|infile|method|usebasicparsing)$`)
	// CmdToken matches a word of cmd, a redirection, or what parts two commands.
	CmdToken = lazy.Regexp(`\d?>&\d|\d?>>?|<|[&|()\n]|(?:"[^"]*"?|\^.|[^\s&|()<>"^]+)+`)
	// CmdPrefix matches what may stand before a command of cmd, in words that have a NUL after each.
	CmdPrefix = lazy.Regexp(`(?i)^(?:@|(?:call|do|else)\x00|start\x00(?:(?:/\w+)?\x00)*|if\x00(?:/i\x00)?(?:not\x00)?(?:(?:exist|defined|errorlevel)\x00)?[^\x00]*\x00)+`)
)
