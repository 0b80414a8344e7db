package redact

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/lazy"
)

// argument is a word of a command, with or without quotes.
const argument = `(?:\\*"([^"\\…]+)|'([^'…]+)|([^\s"'\\…` + "`" + `-][^\s"'\\…` + "`" + `]*))`

// positions are where a convention puts a password without naming it. A line without one of the needles is not
// searched, and the pattern's group that matches is the password.
var positions = []position{
	at("://", `://[^\s/:"']*:([^\s"'…]*[^\s\d/"'…][^\s"'…]*|\d+)@[\w\[$]`),
	at("://", `://[\w.%+-]*:([^\s/"'…@]*[A-Za-z][^\s/"'…@]*)…`),
	at("://", `://([\w-]{16,})@`),
	at("@tcp( @unix(", `\w:([^\s"']+)@(?:tcp|unix)\(`),
	at("sqlplus oracle: expdp impdp rman", `[ :]\w+/([^\s/@"']+)@`),
	at("curl http wget smb rpcclient",
		` (?:-[uUa] *|--(?:proxy-)?user[ =]|--auth[ =])\\*["']?[\w.@\\$-]*[:%]([^\s"'\\…/][^\s"'\\…]*)`),
	afterFlag("mysql mariadb 7z rar unrar", "-p"),
	afterFlag("sshpass login mongo cqlsh", "-p *"),
	afterFlag("sqlcmd bcp zip unzip mosquitto ipmitool ssh-keygen", "-P *"),
	afterFlag("ssh-keygen", "-N *"),
	afterFlag("redis-", "-a +"),
	afterFlag("ldap", "-w +"),
	afterFlag("openssl", "-k +"),
	afterFlag("snmp", "(?:-[cAX]|community) +"),
	afterFlag("xfreerdp wfreerdp cmdkey", "/p(?:ass)?:"),
	afterFlag("lftp", `-u *[\w.@-]+,`),
	afterFlag("nmcli", `password +`),
	afterFlag("SETUSER", ">"),
	at("user", `(?i)(?:\bnet user +[^\s/]+| /user:\S+) +\\*["']?([^\s/"'\\][^\s"'\\]*)\W*(?:$| /)`),
	at("htpasswd _user", `\b(?:htpasswd -\w*b\w*|add_user) (?:[^\s|;&]+ )+?`+argument+`["']? *(?:$|[|;&>])`),
	at("pass sudo", `\b(?:echo|printf)(?: -\w+)? +["']?(?:\w+:)?([^\s"'|]+)["']? *\|.*(?:passw|passph|sudo -S)`),
	at("<<<", `(?:sudo -S|passw|passph).*<<< *`+argument),
	at("wifi:", `WIFI:.*?\bP:([^;]+);`), // a QR code
	// Logging in to Redis, SMTP, IRC or IMAP.
	at("auth identify login", `(?:(?:^\W*AUTH|Serv IDENTIFY) (?:\w+ )?|\w\d LOGIN \S+ )`+argument+`\W*$`),
	// A user and a password as one value: BASIC_AUTH=ann:X, and the same after a mail relay.
	at("auth cred",
		`(?i)(?:auth|creds|credentials)\\*["']?(?: *[=:] *| +)\\*["']?[\w.@-]+:([^\s"'\\…:/][^\s"'\\…]*)`),
	at("@", `^[\s+\d→]*\[?[\w-]+(?:\.[\w-]+)+\]?(?::\d+)? +[\w.+-]+@[\w.-]+:([^\s/:]+) *$`),
	at("*", `^[\s+\d→]*\S+ +(?:\*|pptpd|l2tpd?) +`+argument+`\S* +\* *$`), // chap-secrets
	// The answer to a prompt, and the password that follows a user's name, as in FTP or .msmtprc.
	across("assword", `expect .*assword.*\s+(?:[+\d→]+ *)?send(?:line)?[ (-]+\\*["']([^"'\\\s]+)`),
	across("user", `(?i)\A[\W\d]*user(?:name)? +\S+ *\n(?:.*\n)?[^\pL\n]*pass(?:word)? +([^\s=:]\S*) *(?:\n|\z)`),
	at("cookie", `(?i)cookie\W{1,4}[\w.-]+=([^\s"'\\…;]+(?:; *[\w.-]+=[^\s"'\\…;]+)*)`),
	at("$", `(\$(?:\d[abxy]?|apr1|argon2\w+|y)\$[\w./$=,+]{12,})`),          // a hash, as in /etc/shadow
	at(":", `^[\s+\d→]*[\w.*-]+:(?:\d{4,5}|\*):[\w*-]+:[\w*.@-]+:(\S+) *$`), // .pgpass
	// The last argument of a call that takes a user's password or a key: login("ann", "X"), jwt.sign(claims, "X").
	at("login auth credential connect superuser pdo",
		`(?i)(?:login|auth\w*|credentials?|getConnection|_connect|superuser|PDO)(?: ?= ?)?[(\[]`+
			`(?:[^()]*, *)?\\*["'][^"']*["'], *\\*["']([^"'\\]+)\\*["'] *[)\]]`),
	at("jwt hmac crypt cipher",
		`(?i)(?:jwt\.\w+|hmac\w*|(?:en|de)crypt|cipher\w*)\((?:[^()"']|\([^()]*\)|\{[^{}]*\}|"[^"]*"|'[^']*')+?, *`+
			`b?\\*["']([^"'\\]{7,})\\*["'] *[,)]`),
}

type position struct {
	needles []string
	pattern func() *regexp.Regexp
	// reachesBelow means that the pattern also sees the start of the next lines.
	reachesBelow bool
}

func at(needles, source string) position {
	return position{needles: strings.Fields(strings.ToLower(needles)), pattern: lazy.Regexp(source)}
}

// across is a position on a line below that of its needle.
func across(needles, source string) position {
	p := at(needles, source)
	p.reachesBelow = true
	return p
}

// afterFlag is the position after a flag of the programs whose names start so, as in `mysqldump -u ann -pX`.
func afterFlag(programs, flag string) position {
	return at(programs, `\b(?:`+strings.ReplaceAll(programs, " ", "|")+`)[\w-]* (?:[^|;&]*? )??`+flag+argument)
}

func (s *scan) placed(l line) {
	folded := strings.ToLower(l.text)
	for _, p := range positions {
		if !slices.ContainsFunc(p.needles, func(needle string) bool { return strings.Contains(folded, needle) }) {
			continue
		}
		text := l.text
		if p.reachesBelow {
			text += s.ahead(l.end())
		}
		for _, at := range p.pattern().FindAllStringSubmatchIndex(text, -1) {
			at = slices.DeleteFunc(at[2:], func(i int) bool { return i < 0 })
			if value := text[at[0]:at[1]]; password.holds(value) && !portAndPath().MatchString(value) {
				s.add(l.at+at[0], l.at+at[1], kindPassword, true)
			}
		}
	}
}

// portAndPath is what follows the colon in http://host:8080/a@b.
var portAndPath = lazy.Regexp(`^\d{2,5}/`)
