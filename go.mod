module github.com/modctl/modctl

go 1.26.0

require (
	github.com/agnivade/levenshtein v1.2.2
	golang.org/x/text v0.45.0
)

require (
	github.com/expr-lang/expr v1.18.1 // indirect
	gopkg.in/yaml.v3 v3.0.1 // indirect
)
