package sandbox

import (
	"regexp"
	"runtime"
	"strings"
	"sync"
)

// Obstacle is what a box kept from a command.
type Obstacle struct {
	// Reason completes "The command failed because", as in "the sandbox has no network".
	Reason string
	// Flag is what would help: "--sandbox network" or "--sandbox off".
	Flag string
	// Line is the line of output that shows it.
	Line string
}

// sign is a pattern of output, and the first mode in which its cause is gone.
type sign struct {
	pattern *regexp.Regexp
	goneIn  Mode
	reason  string
}

var signs = sync.OnceValue(func() []sign {
	anyOf := func(patterns ...string) string { return "(?i:" + strings.Join(patterns, "|") + ")" }
	var names []string
	for _, name := range credentials {
		names = append(names, regexp.QuoteMeta(name))
	}
	file := `(?:^|[/\s'"])` + anyOf(names...) + `(?:$|[/\s'":])`
	absent := anyOf("no such file", "ENOENT", "not found", "cannot open", "can't open", "permission denied",
		"not permitted", "does not exist")
	variable := `\b[A-Z0-9_]*(?:API_KEY|TOKEN|SECRET|PASSWORD|SECRET_KEY|ACCESS_KEY|WEBHOOK_URL)\b`
	unset := anyOf("not set", "unset", "unbound variable", "KeyError", "missing", "is required", "must be set")
	both := func(a, b string) string { return a + ".*" + b + "|" + b + ".*" + a }
	readOnly := anyOf("read-only file system", `\bEROFS\b`)
	if runtime.GOOS == "darwin" {
		readOnly = anyOf(readOnly, "operation not permitted", `\bEPERM\b`)
	}
	return []sign{
		{regexp.MustCompile(anyOf("address family not supported", "EAFNOSUPPORT", "connect to the docker daemon",
			"failed to connect to (the )?bus", "connection to your authentication agent", "cannot open display")),
			Off, "the sandbox has none of this machine's sockets"},
		{regexp.MustCompile(anyOf("network is unreachable", "ENETUNREACH", "could not resolve (host|proxy)",
			"failure in name resolution", "name or service not known", "nodename nor servname", "EAI_AGAIN",
			`\bENOTFOUND\b`, "unable to resolve host", "no such host", "failed to lookup address", "dial (tcp|udp)",
			"connection refused", "ECONNREFUSED", "could(n't| not) connect to server", "failed to connect to .* port",
			"error connecting to .*[.]")),
			Network, "the sandbox has no network"},
		{regexp.MustCompile(readOnly), Off, "it wrote to a place that is read-only in the sandbox"},
		{regexp.MustCompile(both(file, absent) + "|" + anyOf("unable to locate credentials", "gh auth login",
			`permission denied \(publickey`, "could not read username for", "please run /login", "no secret key")),
			Off, "the sandbox hides credential files"},
		{regexp.MustCompile(both(variable, unset)), Off, "the sandbox hides secret variables"},
		{regexp.MustCompile(`"no new privileges" flag`), Off, "the sandbox gives no privileges"},
	}
})

// Explain tells whether the output of a failed run, its stderr and stdout together, shows that this mode's
// confinement was the cause. If not, it returns nil. Do not ask it about a hook that blocked on purpose.
func (m Mode) Explain(output string) *Obstacle {
	for _, s := range signs() {
		if m >= s.goneIn {
			continue
		}
		for line := range strings.Lines(output) {
			line = strings.TrimSpace(line)
			if s.pattern.MatchString(line) {
				return &Obstacle{Reason: s.reason, Flag: "--sandbox " + s.goneIn.String(), Line: line}
			}
		}
	}
	return nil
}
