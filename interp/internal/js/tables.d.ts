// The compiler writes this module from Go's tables; see tables.go.

/** The rows of programs.txt, one on each line. */
export const PROGRAMS: string
export const FOLDER_VARIABLES: Record<string, string>
export const STEERS_PROGRAMS: RegExp
export const SPLIT_OPERATOR: RegExp
export const CODE_HOME: RegExp
export const CODE_DELETION: RegExp
export const CODE_COMMAND: RegExp
export const NARROWING_TEST: RegExp
export const VARIABLE_USE: RegExp
export const QUERY_NOISE: RegExp
export const QUERY_OPENING: RegExp
/** By the text of each glob that the compiler has seen, in the form that readPrefilter takes. */
export const GLOB_PREFILTERS: Record<string, string>
export const HIDES_WORDS: RegExp
export const LONGEST_SEARCHED: number
export const SECRET_FORMATS: [kind: string, prefixes: string[], rest: RegExp, more?: RegExp][]
/** These have the names of tools in small letters. */
export const EDIT_TOOLS: string[]
export const SHELL_TOOLS: string[]
export const TOOL_NAMES: string[]
export const TOOL_GROUPS: Record<string, string[]>
export const HOST_ARGUMENTS: string[]
/** The kind and the choices of each field that can be rewritten, by tool or by event. */
export const TOOL_INPUTS: Record<string, Record<string, Declared>>
export const EVENT_FIELDS: typeof TOOL_INPUTS
export const RESULT_FIELDS: typeof TOOL_INPUTS
export const DURATION_UNITS: Record<string, number>
export const PLAIN_COLORS: string[]
export const THEME_COLORS: string[]
export const COMMON_COLORS: Record<string, string>
export const WIDTHS: number[]
