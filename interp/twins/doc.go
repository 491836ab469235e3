// Package twins has only tests. They hold the compiled JavaScript equal to the Go engine, by giving both the same
// generated input. The flag -long makes each of them go on for a time, from the seed in -seed.
package twins
