package redact

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/excerpt"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/pyjson"
)

const (
	body    = "Zq7" + "Xw2Lm9Rt4Vb8Nc3Kd6Hs1Jf5Gp0YaEuIoTy"
	keyHead = "-----BEGIN RSA PRIV" + "ATE KEY-----"
	keyFoot = "-----END RSA PRIV" + "ATE KEY-----"
)

// framings are what a session does to a text.
var framings = map[string]func(string) string{
	"plain":    func(text string) string { return text },
	"CRLF":     strings.NewReplacer("\n", "\r\n").Replace,
	"diff":     strings.NewReplacer("\n", "\n+").Replace,
	"numbered": strings.NewReplacer("\n", "\n    12→").Replace,
	"quoted":   pyjson.Quote,
}

func TestEveryFormIsMaskedInEveryFraming(t *testing.T) {
	failed := map[string]bool{}
	for seed := range uint64(20) {
		for _, f := range fixture.SecretForms(t, seed) {
			for name, frame := range framings {
				text := frame("see\n" + f.Text + "\n")
				masked := New().Mask(text)
				if (f.ShowsIn(masked) || strings.Count(masked, "\n") != strings.Count(text, "\n")) && !failed[f.Form] {
					failed[f.Form] = true
					t.Errorf("%s, %s: %q became %q", f.Form, name, text, masked)
				}
			}
		}
	}
}

func TestALearntSecretIsMaskedWhereverItIsCut(t *testing.T) {
	for _, form := range []string{"%s", "password: %s", "postgres://app:%s@db/x", keyHead + "\n%s\n"} {
		plain := fmt.Sprintf(form, body)
		for n := range len(plain) {
			for _, text := range []string{excerpt.Clip(plain, n), display.Brief(plain, n), plain[:n] + "\n... [diff truncated] ..."} {
				m := New()
				m.Learn(plain)
				if masked := m.Mask(text); strings.Contains(masked, body[:3]) {
					t.Errorf("%q became %q", text, masked)
				}
			}
		}
	}
}

func TestAPrivateKeyIsOneSecret(t *testing.T) {
	for name, frame := range framings {
		m := New()
		masked := m.Mask(frame("\n" + keyHead + "\n" + body + body + "\nx" + body + body + "\nAb==\n" + keyFoot + "\nend"))
		if strings.Contains(masked, body[:3]) || strings.Contains(masked, "Ab==") || m.Secrets() != 1 || !strings.Contains(masked, keyFoot) {
			t.Errorf("%s: %q, %s", name, masked, m.Summary())
		}
	}
}

func TestNearlyEveryBareRandomTokenIsMasked(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		alphabet           string
		length, mostMissed int
	}{
		{lowers + uppers + digits, 16, 40}, {lowers + uppers + digits, 24, 20}, {lowers + digits, 24, 30},
		{uppers + digits, 24, 30}, {digits + "abcdef", 32, 0}, {lowers + uppers + digits + "+/", 40, 20},
	} {
		missed := 0
		for range 10000 {
			value := make([]byte, c.length)
			for i := range value {
				value[i] = c.alphabet[random.IntN(len(c.alphabet))]
			}
			if (fixture.SecretForm{Secret: string(value)}).ShowsIn(New().Mask(string(value))) {
				missed++
			}
		}
		if t.Logf("%d of %d characters: %d in 10,000 missed", c.length, len(c.alphabet), missed); missed > c.mostMissed {
			t.Fail()
		}
	}
}

func TestWhatReplacesASecretIsOne(t *testing.T) {
	for name, edit := range map[string]string{
		"whole":    `{"old_string": "sunshine", "new_string": "moonlight"}`,
		"reversed": `{"old_string": "moonlight", "new_string": "sunshine"}`,
		"a word":   `{"old_string": "f(a, 'sunshine')\ng()", "new_string": "f(a, 'moonlight')\ng()"}`,
		"a chain":  `[{"old_string": "starlight", "new_string": "moonlight"}, {"old_string": "sunshine", "new_string": "starlight"}]`,
		"sed":      `{"command": "sed -i 's/sunshine/moonlight/' .env"}`,
		"a blank":  `{"oldString": "<fill in>", "newString": "moonlight", "originalFile": "A_PASS=<fill in>"}`,
	} {
		m := New()
		m.LearnJSON([]byte(edit))
		m.Learn("DB_PASSWORD=sunshine")
		if got := m.Mask("try moonlight"); got != "try REDACTED" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestANamedSecretIsFollowedThoughItPassedForAnID(t *testing.T) {
	m := New()
	for _, lead := range []string{"", "id=", "API_TOKEN="} {
		m.Learn(lead + body)
	}
	if got := m.Mask("try " + body); got != "try REDACTED" {
		t.Error(got)
	}
}

func TestAMarkedTextIsMaskedAndListed(t *testing.T) {
	m := New()
	m.Mark(`Acme "Corp"`)
	m.Mark("ACT")
	got := m.Mask(`xAcme "Corp" and Acme \"Corp\"`)
	if got != "xREDACTED and REDACTED" || !slices.Equal(m.Masked(), []Secret{{`Acme "Corp"`, "marked", 2}}) {
		t.Error(got, m.Masked())
	}
}

func TestTheDashedHomeHasADashForEachUTF16Unit(t *testing.T) {
	if got := New("/home/a😀é").Mask("projects/-home-a----shop/s.jsonl"); got != "projects/-home-user-shop/s.jsonl" {
		t.Error(got)
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, text := range []string{
		"token = next_token(stream)", "def login(user: str, password: str):", "connect(password=password)", "password = self.password",
		"max_tokens: 4096", "TOKEN=$GITHUB_TOKEN", `password: "${DB_PASSWORD}"`, "http://localhost:8080/a@b", "http://localhost:8080",
		"pip install sk-learn-is-not-the-name-of-it", "git@example.com:a/b.git", "PWD=/srv/app",
		"the password is wrong", "--pass review@3", "token: the next word", "commit 3f786850e387550fdab836ed7e6dc881de23001b", "(http://localhost:3000)", "**http://localhost:3000**",
		"docker login --password-stdin", `token = os.environ["TOKEN"]`, "Token::new()", "USE_TOKEN=true",
		"token = lexer.next_token()", "AbstractSingletonProxyFactoryBean", "parseHTTPResponse2JSON", "test_utf8_bom_is_skipped_v2",
		"src/components/UserProfile/index.test.tsx", "x86_64-unknown-linux-gnu", "--- PASS: TestSum (0.00s)", "all tests pass now",
		"except OSError:\n    pass\nreturn None", "password = request.form['password']", "if (!password) return;",
		"password: string;", "const token = await getToken();", `password_file: /run/secrets/db`, `label = "Enter your password"`,
		`<input type="password" name="password">`, "self.password = password", "for key, value in items:", "key = 'user_name'",
		"def check(password: str, hashed: str) -> bool:", "Reset your password by mail.", `data.get("password", "")`,
		`fields = ["username", "password", "email"]`, "password: ${{ secrets.DB_PASSWORD }}", "index 6c88de2..fa030c3 100644",
		"3f786850e387550fdab836ed7e6dc881de23001b Fix the build", "toolu_01A09q90qw90lq917835lq9x", `"integrity": "sha512-` + body + `=="`,
		"session_id: 0b7e3c1a-52d4-4f6e-9a1b-7c3d5e9f2a48", "password = hashed", "token: Token,", "docker run -p 8080:80 -u 1000:1000 app",
		"scp a.txt ann@example.com:backup", "a.txt git@example.com:a/b.git", "net user ann /delete", `grep -r "needle" *`,
		"make -j4 password=$PW", "password = prompt(label", "user created\npassword reset by mail", "auth: required",
		"import auth from 'virtual:auth'", "the password prompt for sudo: missing", "snmpd -c /etc/snmp/snmpd.conf",
	} {
		if masked := New().Mask(text); masked != text {
			t.Errorf("%q became %q", text, masked)
		}
	}
}

func TestCodeThatOnlySpeaksOfSecretsStays(t *testing.T) {
	data, err := os.ReadFile("testdata/ordinary/texts.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var c struct{ Text string }
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		if masked := New().Mask(c.Text); masked != c.Text {
			t.Errorf("%q became %q", c.Text, masked)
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

func TestAJSONNumberIsMaskedOnlyAsASecret(t *testing.T) {
	for raw, want := range map[string]string{
		`{"pin": 1234, "line": 1234}`:             `{"pin": "REDACTED", "line": 1234}`,
		`{"otp":[804417,-12345],"try":804417}`:    `{"otp":["REDACTED","REDACTED"],"try":"REDACTED"}`,
		`{"name": "DOOR_PIN", "value": 4821}`:     `{"name": "DOOR_PIN", "value": "REDACTED"}`,
		`{"password": {"value": 4821}}`:           `{"password": {"value": "REDACTED"}}`,
		`{"input_tokens": 18233, "key": 1.5e+10}`: `{"input_tokens": 18233, "key": 1.5e+10}`,
		`{"pin": true, "password_length": 1024}`:  `{"pin": true, "password_length": 1024}`,
	} {
		if got := string(New().MaskJSON([]byte(raw))); got != want {
			t.Errorf("%s became %s", raw, got)
		}
	}
}

func TestASiblingOrAFileCanNameASecret(t *testing.T) {
	for _, raw := range []string{
		`{"name": "DB_PASSWORD", "value": "monkeys"}`, `{"element": "Password field", "text": "monkeys"}`,
		`{"file_path": "/r/db_password.txt", "content": "monkeys\n"}`, `{"Authorization": "Basic monkeys"}`,
		`{"passwords": ["a", "monkeys"]}`, `{"stdout": "password: \u001b[1mmonkeys\u001b[0m"}`,
	} {
		if got := New().MaskJSON([]byte(raw)); bytes.Contains(got, []byte("monkeys")) || !json.Valid(got) {
			t.Errorf("%s", got)
		}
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
	for _, form := range fixture.SecretForms(f, 0) {
		f.Add(form.Text + " /home/ann…")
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
	for _, unit := range []string{"total = price * count\n", "eyJ-", "token=a(", "token:a.", "://a:", keyHead, keyFoot, `password="`, "token is a", `\`, "…", "a/", "(pw) values (1)\n",
		"key ", "pw=\n", "Ab1!", `pw="abc"+`, "pw:\n1\n", "pw,a\n", "pw=a ", "hmac(a,", "mysql -", "pw: |\n", "Zq7Xw2Lm9Rt4Vb8N ", "pw=Bearer "} {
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

// The speed should not depend on how many different secrets, cuts and edits there are.
func BenchmarkManySecrets(b *testing.B) {
	for name, unit := range map[string]string{
		"cuts":  `{"text": "API_KEY=sk-live-%[1]s and sk-live-%.9[1]s…%[2]s"}`,
		"edits": `{"old_string": "a b%[3]d", "new_string": "a c%[3]d"}`,
	} {
		for _, size := range []int{1 << 16, 1 << 19} {
			random, text, earlier := rand.New(rand.NewPCG(1, 2)), []byte{}, ""
			for i := 0; len(text) < size; i++ {
				secret := fmt.Sprintf("%016x%016x", random.Uint64(), random.Uint64())
				text = fmt.Appendf(text, unit+"\n", secret, earlier, i)
				earlier = secret
			}
			b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					New().MaskJSON(text)
				}
			})
		}
	}
}
