package sandbox

import (
	"fmt"
	"strings"
)

// rule is what commands may do under a path on macOS. Of two rules that fit, the later holds.
type rule struct {
	access, path string
}

const (
	mayRead  = "allow file-read*"
	mayWrite = "allow file-read* file-write*"
	noAccess = "deny file-read* file-write*"
)

// baseProfile lets programs run and read. It opens no service that acts for its caller, such as the keychain,
// launchd, Apple events or the pasteboard, and not the arguments and environment of other processes.
const baseProfile = `(version 1)
(deny default)
(allow process-exec process-fork)
(allow signal (target same-sandbox))
(allow process-info* (target same-sandbox))
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow ipc-posix-sem)
(allow pseudo-tty)
(allow mach-lookup
  (global-name "com.apple.system.opendirectoryd.libinfo")
  (global-name "com.apple.system.opendirectoryd.membership"))
(allow file-read*)
(deny file-read-data (regex #"^/dev/ttys"))
(allow file-write-data (literal "/dev/null") (literal "/dev/zero") (literal "/dev/tty") (subpath "/dev/fd"))
(allow file-ioctl (literal "/dev/tty") (literal "/dev/dtracehelper") (regex #"^/dev/ttys"))
`

// networkProfile adds the internet, with the services that look up names and check certificates.
const networkProfile = `(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))
(allow network-bind network-inbound (local ip "*:*"))
(allow system-socket)
(allow mach-lookup
  (global-name "com.apple.SystemConfiguration.DNSConfiguration")
  (global-name "com.apple.SystemConfiguration.configd")
  (global-name "com.apple.networkd")
  (global-name "com.apple.trustd.agent"))
`

// profile is the text that sandbox-exec gets.
func profile(mode Mode, rules []rule) string {
	var text strings.Builder
	text.WriteString(baseProfile)
	if mode == Network {
		text.WriteString(networkProfile)
	}
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	for _, r := range rules {
		fmt.Fprintf(&text, "(%s (subpath \"%s\"))\n", r.access, quote.Replace(r.path))
	}
	// Following a path to something that is shown takes a look at each folder above it.
	text.WriteString("(allow file-read-metadata (vnode-type DIRECTORY))\n")
	return text.String()
}
