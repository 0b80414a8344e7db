package rawjson

// codeEnd is codeEndByWords for 16 bytes at a time, with instructions that every x86-64 processor has. So it may stop
// short in the last 16 bytes of b.
//
//go:noescape
func codeEnd(b []byte, i int) int
