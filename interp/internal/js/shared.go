package js

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
)

var (
	constantLine = lazy.Regexp(`(?m)^\t(\w+) += (.*?)\r?$`)
	verb         = lazy.Regexp(`%(?:\[(\d)\])?([sdvwq])`)
	inMillis     = strings.NewReplacer(" * time.Millisecond", "", "time.Second", "1000")
)

// sharedConstants gives the name and the code of each limit and each message.
func sharedConstants() (all [][2]string) {
	for _, match := range constantLine().FindAllStringSubmatch(limits.Source, -1) {
		all = append(all, [2]string{match[1], inMillis.Replace(match[2])})
	}
	for _, match := range constantLine().FindAllStringSubmatch(messages.Source, -1) {
		format, _ := strconv.Unquote(match[2]) // Go has compiled it.
		all = append(all, [2]string{match[1], message(format)})
	}
	return all
}

// message writes a format as a text, or as a function with a parameter for each verb.
func message(format string) string {
	var params []string
	code := verb().ReplaceAllStringFunc(quote(format), func(text string) string {
		match := verb().FindStringSubmatch(text)
		param := "value" + cmp.Or(match[1], strconv.Itoa(len(params)+1))
		if match[1] == "" {
			params = append(params, param)
		}
		if match[2] == "q" {
			param = "JSON.stringify(" + param + ")"
		}
		return "${" + param + "}"
	})
	if params == nil {
		return code
	}
	return fmt.Sprintf("(%s) => `%s`", strings.Join(params, ", "), code[1:len(code)-1])
}
