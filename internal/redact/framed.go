package redact

import (
	"regexp"
	"strings"
	"sync"
)

// A frame is a secret that is known by what surrounds it. The pattern's one group is the secret.
type frame struct {
	kind    string
	needle  string // in lower case; a line without it is not searched
	pattern *regexp.Regexp
}

var frames = sync.OnceValue(func() []frame {
	const (
		word   = `([^\s"'\\…$<{` + "`" + `][^\s"'\\…` + "`" + `]*)`
		quotes = `[\\"']*`
		cut    = `(?:…|$)`
	)
	f := func(kind, needle, pattern string) frame { return frame{kind, needle, regexp.MustCompile(pattern)} }
	return []frame{
		f("password in a URL", "://", `://[^\s/:@"'\\]*:([^\s/"'\\…$<{][^\s/"'\\…]*)@`),
		f("password in a URL", "://", `://[\w.%+-]*:([^\s/"'\\…$<{@]*[A-Za-z][^\s/"'\\…@]*)`+cut),
		f("token in a URL", "://", `://([\w-]{24,})[@…]`),
		f("Authorization header", "authorization", `(?i)authorization`+quotes+`\]?\s*[:=,]\s*`+quotes+`(?:bearer|basic|token|digest|negotiate|apikey|bot)\s+`+word),
		f("Authorization header", "authorization", `(?i)authorization`+quotes+`\s*:\s*`+quotes+`([\w.~+/=-]{16,})`),
		f("Authorization header", "bearer", `(?i)bearer\s+([\w.~+/=-]{20,})`),
		f("cookie", "cookie", `(?i)cookie: *([\w.-]+=[^\s"'\\…;]+(?:; *[\w.-]+=[^\s"'\\…;]+)*)`),
		f("password", "curl ", `\s(?:-u *|--user[ =])`+quotes+`[\w.@-]*:`+word),
		f("password", "mysql", `\s-p`+quotes+word),
		f("password", "sshpass", `sshpass +-p *`+quotes+word),
		f("password", " login ", `(?:docker|podman|az) login .{0,80}?-p +`+quotes+word),
	}
})

// framed searches line by line, which spares the patterns most of a long text.
func framed(text string) (found []span) {
	for start := 0; start < len(text); {
		line, _, _ := strings.Cut(text[start:], "\n")
		lower := strings.ToLower(line)
		for _, f := range frames() {
			if !strings.Contains(lower, f.needle) {
				continue
			}
			for _, at := range f.pattern.FindAllStringSubmatchIndex(line, -1) {
				found = append(found, span{start: start + at[2], end: start + at[3], kind: f.kind})
			}
		}
		start += len(line) + 1
	}
	return found
}
