package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
)

// edits gives the lines of both texts, each after a space, - or +. No library is used, as diff.js must choose the very same ones.
func edits(old, changed []string) (lines []string) {
	start, end := 0, 0
	for start < min(len(old), len(changed)) && old[start] == changed[start] {
		start++
	}
	for end < min(len(old), len(changed))-start && old[len(old)-1-end] == changed[len(changed)-1-end] {
		end++
	}
	a, b := old[start:len(old)-end], changed[start:len(changed)-end]
	// common has the length of the longest run that the rests of a and b share.
	common, stride := make(map[int]int, min(len(a)*len(b), limits.MaxDiffCells)), len(b)+1
	for i := len(a) - 1; i >= 0 && len(a)*len(b) <= limits.MaxDiffCells; i-- {
		for j := range slices.Backward(b) {
			if common[i*stride+j] = max(common[(i+1)*stride+j], common[i*stride+j+1]); a[i] == b[j] {
				common[i*stride+j] = common[(i+1)*stride+j+1] + 1
			}
		}
	}
	for _, line := range old[:start] {
		lines = append(lines, " "+line)
	}
	for i, j := 0, 0; i < len(a) || j < len(b); {
		switch {
		case i < len(a) && j < len(b) && a[i] == b[j]:
			lines, i, j = append(lines, " "+a[i]), i+1, j+1
		case j == len(b) || i < len(a) && common[(i+1)*stride+j] >= common[i*stride+j+1]:
			lines, i = append(lines, "-"+a[i]), i+1
		default:
			lines, j = append(lines, "+"+b[j]), j+1
		}
	}
	for _, line := range old[len(old)-end:] {
		lines = append(lines, " "+line)
	}
	return lines
}

// hunks writes the changes in the unified form.
func hunks(old, changed []string) string {
	lines := edits(old, changed)
	var out, hunk []string
	var at, from [2]int
	flush := func() {
		if hunk != nil {
			out = slices.Concat(out, []string{fmt.Sprintf("@@ -%d,%d +%d,%d @@", from[0]+1, at[0]-from[0], from[1]+1, at[1]-from[1])}, hunk)
		}
		hunk = nil
	}
	for i, line := range lines {
		isNearChange := slices.ContainsFunc(lines[max(i-limits.DiffContext, 0):min(i+limits.DiffContext+1, len(lines))], func(near string) bool { return near[0] != ' ' })
		if hunk == nil {
			from = at
		}
		isLast := isNearChange && len(out)+len(hunk) >= limits.MaxDiffLines
		if isLast {
			line = messages.DiffCut
		}
		if !isNearChange {
			flush()
		} else {
			hunk = append(hunk, prose.Clip(line, 300))
		}
		for side, other := range "+-" {
			if rune(line[0]) != other {
				at[side]++
			}
		}
		if isLast {
			break
		}
	}
	flush()
	return strings.Join(out, "\n")
}
