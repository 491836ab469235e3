// Package docs is the manual.
package docs
