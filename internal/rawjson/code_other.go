//go:build !amd64

package rawjson

func codeEnd(b []byte, i int) int { return codeEndByWords(b, i) }
