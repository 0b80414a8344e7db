package redact

import (
	"slices"
	"strings"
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
	at("mysql mariadb 7z rar", `\b(?:mysql\w*|mariadb[\w-]*|7z\w?|(?:un)?rar) (?:[^|;&]* )?-p`+argument),
	at("sshpass login mongo", `\b(?:sshpass|login|mongo\w*) (?:[^|;&]*? )??-p *`+argument),
	at("sqlcmd bcp zip mosquitto ipmitool",
		`\b(?:sqlcmd|bcp|(?:un)?zip|mosquitto_\w+|ipmitool) (?:[^|;&]* )?-P *`+argument),
	at("redis- ldap openssl",
		`\b(?:redis-\w+ (?:[^|;&]* )?-a|ldap\w+ (?:[^|;&]* )?-w|openssl (?:[^|;&]* )?-k) +`+argument),
	at("htpasswd _user", `\b(?:htpasswd -\w*b\w*|add_user) (?:[^\s|;&]+ )+?`+argument+`["']? *(?:$|[|;&>])`),
	at("passw sudo", `\b(?:echo|printf)(?: -\w+)? +["']?(?:\w+:)?([^\s"'|]+)["']? *\|.*(?:passw|sudo -S)`),
	at("<<<", `(?:sudo -S|passw).*<<< *`+argument),
	at("auth", `^\W*AUTH (?:\w+ )?(\S+) *$`),
	at("cookie", `(?i)cookie\W{1,4}[\w.-]+=([^\s"'\\…;]+(?:; *[\w.-]+=[^\s"'\\…;]+)*)`),
	at("$", `(\$(?:\d[abxy]?|apr1|argon2\w+|y)\$[\w./$=,+]{12,})`),          // a hash, as in /etc/shadow
	at(":", `^[\s+\d→]*[\w.*-]+:(?:\d{4,5}|\*):[\w*-]+:[\w*.@-]+:(\S+) *$`), // .pgpass
	// The last argument after a user's name: login("ann", "X"), auth=("ann", "X").
	at("login auth credential connect",
		`(?i)(?:login|auth\w*|credentials?|getConnection|_connect)(?: ?= ?)?[(\[]`+
			`(?:[^()]*, *)?\\*["'][^"']*["'], *\\*["']([^"'\\]+)\\*["'] *[)\]]`),
}

type position struct {
	needles []string
	pattern pattern
}

func at(needles, source string) position { return position{strings.Fields(needles), lazy(source)} }

func (s *scan) placed(l line) {
	folded := strings.ToLower(l.text)
	for _, p := range positions {
		if !slices.ContainsFunc(p.needles, func(needle string) bool { return strings.Contains(folded, needle) }) {
			continue
		}
		for _, at := range p.pattern().FindAllStringSubmatchIndex(l.text, -1) {
			at = slices.DeleteFunc(at[2:], func(i int) bool { return i < 0 })
			if value := l.text[at[0]:at[1]]; password.holds(value) && !portAndPath().MatchString(value) {
				s.add(l.at+at[0], l.at+at[1], kindPassword, true)
			}
		}
	}
}

var (
	portAndPath = lazy(`^\d{2,5}/`)
	cell        = lazy(`'[^']*'|"[^"]*"|[^\s|,;()]+(?: [^\s|,;()]+)*`)
	// heading is names between bars or commas, or in capitals between spaces.
	heading = lazy(`^(\|[\w *|-]+|"?\w[\w ]*"?(( *\| *|[,;])"?\w[\w ]*"?)+|[A-Z]\w*( \w+)?( {2,}[A-Z]\w*( \w+)?)+) *$`)
	insert  = lazy(`(?i)(\([\w\s,"` + "`" + `]+\))\s*values\s*`)
	tuple   = lazy(`\((?:'[^']*'|\w+\(\)|[^()'])*\)`)
)

// columns finds the cells under a secret heading: in Markdown, CSV, a program's table, or SQL's INSERT.
func (s *scan) columns(l line) {
	const mostRows = 200
	at := insert().FindStringSubmatchIndex(l.text)
	if at != nil {
		start := l.at + at[1]
		statement, _, _ := strings.Cut(s.plain[start:min(start+4096, len(s.plain))], ";")
		for _, row := range tuple().FindAllStringIndex(statement, mostRows) {
			s.row(cell().FindAllString(l.text[at[2]:at[3]], -1), line{statement[row[0]:row[1]], start + row[0]})
		}
		return
	}
	if len(l.text) > 300 || !heading().MatchString(l.text[margin(l.text):]) {
		return
	}
	headings := cell().FindAllString(l.text, -1)
	for n := 0; n < mostRows && len(headings) > 1 && l.end() < len(s.plain); n++ {
		l = s.lineFrom(l.end() + 1)
		isRule := l.text != "" && !strings.ContainsAny(l.text, lowers+uppers+digits)
		if !isRule && !s.row(headings, l) {
			return
		}
	}
}

// row reports whether a line has a cell for each heading.
func (s *scan) row(headings []string, l line) bool {
	cells := cell().FindAllStringIndex(l.text, -1)
	if len(cells) != len(headings) {
		return false
	}
	for i, at := range cells {
		whole := l.text[at[0]:at[1]]
		value := strings.Trim(whole, "\"'`")
		if r := rankOf(headings[i]); r > hint && strings.Count(headings[i], " ") < 3 && r.holds(value) {
			start := l.at + at[0] + strings.Index(whole, value)
			s.add(start, start+len(value), r.kind(), looksChosen(value))
		}
	}
	return true
}
