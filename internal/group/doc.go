// Package group ends a program together with its children.
package group
