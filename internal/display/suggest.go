package display

import (
	"math"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/py"
)

// longest is how much of a name is compared, which bounds the cost.
const longest = 256

// NearestName returns the known name that is the fewest edits from name, ignoring
// case, "_" and "-". Of equally near names it prefers the one with the longest
// start in common, then the first. It returns "" only if known is empty.
func NearestName(name string, known []string) string {
	typed := fold(name)
	best, bestEdits, bestShared := "", math.MaxInt, 0
	for _, candidate := range known {
		folded := fold(candidate)
		edits, shared := distance(typed, folded), 0
		for shared < min(len(typed), len(folded)) && typed[shared] == folded[shared] {
			shared++
		}
		if edits < bestEdits || edits == bestEdits && shared > bestShared {
			best, bestEdits, bestShared = candidate, edits, shared
		}
	}
	return best
}

// LikelyName is the known name that name is a slip for: the nearest if at most a third of it differs, or else the
// nearest that starts with it or with which it starts. It returns "" if there is none.
func LikelyName(name string, known []string) string {
	typed, nearest := fold(name), NearestName(name, known)
	if meant := fold(nearest); 3*distance(typed, meant) <= max(len(typed), len(meant)) {
		return nearest
	}
	return NearestName(name, slices.DeleteFunc(slices.Clone(known), func(candidate string) bool {
		folded := fold(candidate)
		shared := min(len(typed), len(folded))
		return shared < 3 || !slices.Equal(typed[:shared], folded[:shared])
	}))
}

func fold(name string) []rune {
	var folded []rune
	for _, r := range strings.ToLower(py.Head(name, longest)) {
		if r != '_' && r != '-' {
			folded = append(folded, r)
		}
	}
	return folded
}

// distance counts insertions, deletions, substitutions and swaps of neighbours.
func distance(a, b []rune) int {
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range b {
			substitute := above[j]
			if a[i] != b[j] {
				substitute++
			}
			row[j+1] = min(substitute, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
