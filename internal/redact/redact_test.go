package redact

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/excerpt"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/pyjson"
)

const (
	body    = "Zq7" + "Xw2Lm9Rt4Vb8Nc3Kd6Hs1Jf5Gp0YaEuIoTy"
	keyHead = "-----BEGIN RSA PRIV" + "ATE KEY-----"
	keyFoot = "-----END RSA PRIV" + "ATE KEY-----"
)

// Each has the body where the secret is.
var forms = []string{
	"sk-" + "ant-api03-%s", "sk-" + "proj-%s", "sk-" + "%s", "gh" + "p_%s", "github" + "_pat_%s", "AK" + "IA%s", "AI" + "za%s", "xo" + "xb-12-%s",
	"sk_" + "live_%s", "gl" + "pat-%s", "np" + "m_%s", "h" + "f_%s", "ey" + "JhbGciOiJIUzI1NiJ9.%s.c2ln",
	"https://hooks.slack" + ".com/services/T0/B0/%s", "postgres://app:%s@db/x", "redis://:%s@db", "https://example.com/?access_token=%s&a=1",
	"curl -H 'Authorization: Bearer %s'", `{"Authorization": "Basic %s"}`, "curl -u me:%s x", "mysql -uroot -p%s", "Cookie: sid=%s; a=b",
	"export DB_PASSWORD=%s", "AWS_SECRET_ACCESS_KEY='%s'", "STRIPE_KEY=%s", "password: %s", `"apiKey": "%s",`, `secret = "two words %s"`,
	"login --password %s", "login --api-key=%s", "x-api-key: %s", `env["TOKEN"] = '%s'`, `password: str = "%s"`,
	keyHead + "\n%s\nAb==\n" + keyFoot, keyHead + "\nProc-Type: 4,ENCRYPTED\n\n%s\n",
}

func TestSecretsAreMaskedHoweverTheyAreQuotedOrCut(t *testing.T) {
	for _, form := range forms {
		plain := "see\n" + fmt.Sprintf(form, body) + "\nend"
		for _, text := range []string{
			plain, pyjson.Quote(plain), pyjson.Quote(pyjson.Quote(plain)), strings.ReplaceAll(plain, "\n", "\r\n"),
			strings.ReplaceAll(plain, "\n", "\n+"), strings.ReplaceAll(plain, "\n", "\n- "), strings.ReplaceAll(plain, "\n", "\n    12→"),
		} {
			m := New()
			masked := m.Mask(text)
			if strings.Contains(masked, body[:3]) || strings.Contains(masked, body[30:]) || strings.Contains(masked, "Ab==") || m.Secrets() != 1 {
				t.Errorf("%q became %q: %s", text, masked, m.Summary())
			}
			if strings.Count(masked, "\n") != strings.Count(text, "\n") || !strings.Contains(masked, "end") || New().Mask(masked) != masked {
				t.Errorf("%q became %q, and then %q", text, masked, New().Mask(masked))
			}
		}
		for n := range len(plain) {
			for _, text := range []string{excerpt.Clip(plain, n), display.Brief(plain, n), plain[:n] + "\n... [diff truncated] ..."} {
				if masked := New().Mask(text); strings.Contains(masked, body[:3]) {
					t.Errorf("%q became %q", text, masked)
				}
			}
		}
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, text := range []string{
		"token = next_token(stream)", "def login(user: str, password: str):", "connect(password=password)", "password = self.password",
		"max_tokens: 4096", "TOKEN=$GITHUB_TOKEN", `password: "${DB_PASSWORD}"`, "http://localhost:8080/a@b", "http://localhost:8080",
		"task-0123456789abcdef0123456789", "pip install sk-learn-is-not-the-name-of-it", "git@example.com:a/b.git", "PWD=/srv/app",
		"the password is wrong", "--pass review@3", "token: the next word", "commit 3f786850e387550fdab836ed7e6dc881de23001b", "(http://localhost:3000)", "**http://localhost:3000**",
		"docker login --password-stdin", `token = os.environ["TOKEN"]`, "Token::new()", "USE_TOKEN=true",
	} {
		if masked := New().Mask(text); masked != text {
			t.Errorf("%q became %q", text, masked)
		}
	}
}

func TestALearntSecretIsKnownBareAndInParts(t *testing.T) {
	m := New()
	m.Learn("PASSWORD=" + body)
	got := m.Mask("a " + body + " b " + body[:9] + "…(+3ch) c …" + body[20:] + " d")
	if want := "a REDACTED b REDACTED…(+3ch) c …REDACTED d"; got != want || m.Summary() != "masked 1 secret (password)" {
		t.Errorf("%q: %s", got, m.Summary())
	}
}

func TestTheEndOfAKeyAlone(t *testing.T) {
	text := strings.Repeat("some code\n", 30) + strings.Repeat(" "+body+body+"\n", 3) + " Ab==\n " + keyFoot
	if masked := New().Mask(text); strings.Contains(masked, body[:3]) || strings.Contains(masked, "Ab==") || strings.Count(masked, "some code") != 30 {
		t.Error(masked)
	}
}

func TestJSONKeepsItsShape(t *testing.T) {
	got := New("/home/ann").MaskJSON([]byte(`{"b": 1.0, "password": "abc", "/home/ann/x": ["token", "é\n", "A_TOKEN=1234\nb"]}`))
	if want := `{"b": 1.0, "password": "REDACTED", "/home/user/x": ["token", "é\n", "A_TOKEN=REDACTED\nb"]}`; string(got) != want {
		t.Errorf("%s", got)
	}
}

func TestHomes(t *testing.T) {
	t.Setenv("HOME", "/root")
	m := New(Homes("/Users/ann.lee/shop", `C:\Users\bob\shop`, "/srv/app")...)
	for text, want := range map[string]string{
		"/Users/ann.lee/shop/a.py /Users/ann.leeds":      "/home/user/shop/a.py /Users/ann.leeds",
		"/root/.claude/projects/-Users-ann-lee-shop/a":   "/home/user/.claude/projects/-home-user-shop/a",
		`C:\Users\bob\a "C:\\Users\\bob" C--Users-bob-a`: `/home/user\a "/home/user" -home-user-a`,
		"src/root/a --root-dir </root> /srv/app":         "src/root/a --root-dir </root> /srv/app",
		"projects/-root-shop":                            "projects/-home-user-shop",
	} {
		if got := m.Mask(text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func FuzzMaskingIsIdempotent(f *testing.F) {
	for _, form := range forms {
		f.Add(fmt.Sprintf(form, body) + " /home/ann…")
	}
	f.Fuzz(func(t *testing.T, text string) {
		m := New("/home/ann")
		m.Learn(text)
		m.MaskJSON([]byte(text))
		if once := m.Mask(text); m.Mask(once) != once {
			t.Errorf("%q became %q, and then %q", text, once, m.Mask(once))
		}
	})
}

// The speed of each kind of text should not depend on its size.
func BenchmarkMask(b *testing.B) {
	for _, unit := range []string{"total = price * count\n", "eyJ-", "token=a(", "token:a.", "://a:", keyHead, keyFoot, `password="`, "token is a", `\`} {
		for _, size := range []int{1 << 16, 1 << 20} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%.10q/%d", unit, size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					New("/home/ann").Mask(text)
				}
			})
		}
	}
}
