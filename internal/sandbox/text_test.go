//go:build unix

package sandbox

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/disk"
)

func TestExplain(t *testing.T) {
	const network, off = "--sandbox network", "--sandbox off"
	for output, want := range map[string]string{
		"curl: (6) Could not resolve host: example.com":                    network,
		"socket.gaierror: [Errno -3] Temporary failure in name resolution": network,
		"touch: cannot touch '/usr/x': Read-only file system":              off,
		"cat: /home/a/.aws/credentials: No such file or directory":         off,
		"KeyError: 'OPENAI_API_KEY'":                                       off,
		"cat: notes.ssh: No such file or directory":                        "",
		"Blocked: do not read ~/.ssh/id_rsa":                               "",
		"jq: error: syntax error":                                          "",
	} {
		got := ""
		if obstacle := On.Explain("first\n" + output + "\n"); obstacle != nil {
			got = obstacle.Flag
		}
		if got != want || Off.Explain(output) != nil || (Network.Explain(output) != nil) != (want == off) {
			t.Errorf("%q: got %q, want %q", output, got, want)
		}
	}
}

func TestMacProfile(t *testing.T) {
	home, project, copied := disk.Resolve(t.TempDir()), disk.Resolve(t.TempDir()), disk.Resolve(t.TempDir())
	scratch := disk.Resolve(t.TempDir())
	for _, name := range movedBy {
		t.Setenv(name, "")
	}
	l := &layout{self: "/bin/a\"b\\", home: home, view: &view{
		root: scratch + "/root", binds: map[string]bind{}, copies: map[string]time.Time{},
		hidden: []string{home + "/.ssh"},
	}}
	config := Config{Copy: copied, Project: project, Mounts: []Mount{{From: project + "/env", At: "env"}}}
	if err := l.arrangeLinks(config, scratch); err != nil || l.view.err != nil {
		t.Fatal(err, l.view.err)
	}
	text := profile(On, l.rules)
	rest := text
	for _, want := range []string{
		"(version 1)\n(deny default)",
		`(deny file-read* file-write* (subpath "` + project + `"))`,
		`(allow file-read* (subpath "/bin/a\"b\\"))`,
		`(allow file-read* file-write* (subpath "` + copied + `"))`,
		`(allow file-read* (subpath "` + project + `/env"))`,
		`(deny file-read* file-write* (subpath "` + home + `/.ssh"))`,
	} {
		_, after, found := strings.Cut(rest, want)
		if !found {
			t.Fatalf("no %s in its place in\n%s", want, text)
		}
		rest = after
	}
	open := profile(Network, nil)
	if strings.Contains(text, "network") || !strings.Contains(open, "network-outbound") ||
		strings.Count(open, "(") != strings.Count(open, ")") {
		t.Errorf("on:\n%s\nnetwork:\n%s", text, open)
	}
	if target, _ := os.Readlink(copied + "/env"); target != project+"/env" || !within(l.home, scratch) {
		t.Errorf("env leads to %q, and the home folder is %s", target, l.home)
	}
}
