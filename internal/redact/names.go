package redact

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/hooktui/hooktui/internal/lazy"
)

// A rank is how strongly a name suggests that its value is a secret.
type rank int

const (
	ordinary rank = iota
	hint          // "key", "login": a value nearby is secret if it looks like a password
	token         // "apiKey": so is any literal without a space, unless it is short
	password      // "DB_PASS": so is any literal, since people choose these
)

func set(words string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}

var (
	passwordStems = strings.Fields("password passwd passphrase passcode passwort kennwort secret " +
		"senha contrasena wachtwoord pswd")
	passwordWords = set("pass pwd pw psk pin pincode mnemonic masterauth identified")
	tokenWords    = set("credential credentials creds authorization bearer otp totp pepper cvv cvc")
	hintWords     = set("key keys auth authenticate authentication login logon signin connect connection cookie " +
		"salt sig signature sid sessionid jwt hmac webhook dsn license encrypt decrypt unlock sign seed " +
		"recovery wifi ssid sudo community signup superuser createuser adduser bcrypt")
	// codeWords come before a "code" that is a secret, unlike an exit code.
	codeWords = set("verification confirmation recovery backup security access activation unlock door sms otp mfa fa")
	// keyWords come before a "key" that is a secret, unlike a sort key.
	keyWords = set("api app access private priv secret signing sign encryption enc master license licence " +
		"account auth client shared session service admin subscription application consumer hmac jwt aes wifi deploy " +
		"product")
	// aboutWords follow a secret's name in the name of something else, as in password_file.
	aboutWords = set("file path dir url uri endpoint name names id ids type kind length len size count min max " +
		"limit field input label placeholder error errors message msg hint policy regex pattern ttl expiry expires " +
		"expiration header env var prompt required enabled reset stdin ref arn manager provider store rate usage " +
		"budget prefix py js ts tsx go rs rb md txt json yaml yml html method mode format strength validator " +
		"authentication through")
	notPasswords = set("bypass compass surpass overpass underpass trespass encompass lowpass highpass multipass " +
		"askpass secretary secretly passwordless")
)

// english respells what names a secret in other than plain ASCII: "пароль", the wide colon, and ":" within a URL.
// It also knows them as JSON escapes them, and keeps their length.
var english = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	add := func(from, to string) {
		for _, spelling := range []string{from, strings.Trim(strconv.QuoteToASCII(from), `"`)} {
			pairs = append(pairs, spelling, strings.Repeat(" ", len(spelling)-len(to))+to)
		}
	}
	const foreign = "contraseña,mot de passe,hasło,lösenord,şifre,пароль,密码,密碼,パスワード,비밀번호"
	for word := range strings.SplitSeq(foreign, ",") {
		first, size := utf8.DecodeRuneInString(word)
		add(word, "passwd")
		add(string(unicode.ToUpper(first))+word[size:], "passwd")
	}
	add("：", ":")
	add("%22%3A%22", "=")
	return strings.NewReplacer(pairs...)
})

// words splits a name at its signs, digits and capitals: "myAPIKey_2" is my, api and key.
func words(name string) (all []string) {
	folded, start := strings.ToLower(name), 0
	for i := 0; i <= len(name) && len(folded) == len(name); i++ {
		letter := i < len(name) && isLetter(name[i])
		rises := letter && i > start && isUpper(name[i]) &&
			(!isUpper(name[i-1]) || i+2 < len(name) && isLower(name[i+1]) && isLower(name[i+2]))
		if letter && !rises {
			continue
		}
		if i > start {
			all = append(all, folded[start:i])
		}
		if start = i; !letter {
			start++
		}
	}
	return all
}

// rankOf ranks the name of a variable, key, flag, header or function.
func rankOf(name string) (r rank) {
	const longest = 100
	isLookalike := name == "--pass" || name == "OLDPWD" // our own flag, and the shell's variable
	if len(name) < 2 || len(name) > longest || isLookalike {
		return ordinary
	}
	if strings.HasSuffix(name, "SecureString") {
		return password
	}
	all := words(name)
	for i, word := range all {
		r = max(r, rankOfWord(word))
		if i > 0 {
			r = max(r, rankOfPair(all[i-1], word))
		}
		// MAPS_KEY and GITHUB_PAT name tokens, whereas a bare "pat" is a pattern.
		isConstantKey := word == "key" && i > 0 && all[i-1] != "public" && name == strings.ToUpper(name)
		isHeader := word == "auth" && i > 0 && i == len(all)-1 && all[0] == "x" // X-Internal-Auth
		if isConstantKey || isHeader || word == "pat" && name != word {
			r = max(r, token)
		}
		if aboutWords[word] {
			r = min(r, hint)
		}
	}
	return r
}

// rankOfPair ranks two lower-case words that say more together than apart, as "api key" and "wi fi" do.
func rankOfPair(first, second string) rank {
	switch {
	case second == "key" && keyWords[first]:
		return token
	case (second == "code" || second == "codes") && codeWords[first], slices.Contains(passwordStems, first+second):
		return password
	case hintWords[first+second] && second != "id": // the cookie is sessionid, and session_id is no secret
		return hint
	}
	return ordinary
}

func rankOfWord(word string) rank {
	stem, isKey := strings.CutSuffix(word, "key")
	switch {
	case notPasswords[word]:
		return ordinary
	case word == "secrets":
		return token
	case passwordWords[word] || strings.HasSuffix(word, "pass") || strings.HasSuffix(word, "pwd") ||
		len(word) > 3 && strings.HasSuffix(word, "pw"):
		return password
	case tokenWords[word] || strings.HasSuffix(word, "token") || isKey && keyWords[stem]:
		return token
	case hintWords[word]:
		return hint
	}
	for _, stem := range passwordStems {
		if strings.Contains(word, stem) {
			return password
		}
	}
	return ordinary
}

func (r rank) kind() string {
	if r == hint || r == token {
		return kindToken
	}
	return kindPassword
}

var (
	// blanks stand where a value would: keywords, types, and what a form says of a field.
	blanks = set("true false none null nil undefined yes no on off str string bytes int bool boolean any " +
		"text number secretstr optional required await new self this value val data input include omit same-origin " +
		"empty unset varchar char function lambda async not if read write inherit object unknown hidden missing " +
		"invalid")
	// reference points to a value that is kept elsewhere, or stands in for one: $TOKEN, {{ x }}, ./key, ***.
	reference = lazy.Regexp(`^(\$[({]|\$[A-Z_][A-Z0-9_]*$|\$[a-z_]+([A-Z][a-z]+)*$|\$\d$|\$env:|[#%]\{|\{\{|` +
		`\{[\w.\[\]'"()]*\}|%\w+%$|%[(sqvd]|<[\w -]+>|<%|\[\w+\]$|[~.]{1,2}/|/[a-z]+/|https?://|` +
		`[*x.•]{3,}$|[~^]?\d+\.\d+\.\d+$)`)
)

// holds reports whether a literal is a secret under a name of this rank.
func (r rank) holds(value string) bool {
	const shortestToken = 6
	switch {
	case !strings.ContainsFunc(value, func(c rune) bool { return c > 0x7f || isAlnum(byte(c)) }):
		return false
	case strings.Contains(value, Placeholder) || reference().MatchString(value) || blanks[strings.ToLower(value)]:
		return false
	case r == password:
		return len(value) > 2 && !isLabel(value)
	case r == token:
		return (len(value) >= shortestToken || strings.Trim(value, digits) == "" && len(value) > 2) &&
			!strings.Contains(value, " ") && !isLabel(value)
	}
	return r == hint && len(value) >= 8 && !strings.ContainsAny(value, " \n") &&
		(looksChosen(value) || looksRandom(value))
}

var label = lazy.Regexp(`^([A-Z]+(_[A-Z]+)+|[A-Z][a-z]+( [A-Za-z']+)+[.:!? ]*|[Pp]assword:? *)$`)

// isLabel reports whether a text speaks of a secret, as "DB_PASSWORD" and "Enter your password" do.
func isLabel(text string) bool { return label().MatchString(text) && rankOf(text) > ordinary }
