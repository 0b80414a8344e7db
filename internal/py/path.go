package py

import "strings"

// TidyPath is str(PurePosixPath(p)). It drops repeated and trailing slashes
// and "." components but, unlike path.Clean, keeps ".." and exactly two
// leading slashes.
func TidyPath(p string) string {
	rest := strings.TrimLeft(p, "/")
	root := p[:len(p)-len(rest)]
	if len(root) > 2 {
		root = "/"
	}
	parts := make([]string, 0, 16)
	size := len(root) - 1
	for part := range strings.SplitSeq(rest, "/") {
		if part != "" && part != "." {
			parts = append(parts, part)
			size += len(part) + 1
		}
	}
	switch {
	case root == "" && len(parts) == 0:
		return "."
	case size == len(p):
		return p
	}
	return root + strings.Join(parts, "/")
}

// Base is PurePosixPath(p).name: the last component, or "" if there is none.
func Base(p string) string {
	for p != "" {
		i := strings.LastIndexByte(p, '/')
		if name := p[i+1:]; name != "" && name != "." {
			return name
		}
		p = p[:max(i, 0)]
	}
	return ""
}
