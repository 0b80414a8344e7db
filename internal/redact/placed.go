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
	// The last argument of a call that takes a user's password or a key: login("ann", "X"), jwt.sign(claims, "X").
	at("login auth credential connect",
		`(?i)(?:login|auth\w*|credentials?|getConnection|_connect)(?: ?= ?)?[(\[]`+
			`(?:[^()]*, *)?\\*["'][^"']*["'], *\\*["']([^"'\\]+)\\*["'] *[)\]]`),
	at("jwt hmac crypt cipher",
		`(?i)(?:jwt\.\w+|hmac\w*|(?:en|de)crypt|cipher\w*)\((?:[^()"']|\([^()]*\)|\{[^{}]*\}|"[^"]*"|'[^']*')+?, *`+
			`b?\\*["']([^"'\\]{7,})\\*["'] *[,)]`),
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
	const mostRows, longestHeading = 200, 300
	if at := insert().FindStringSubmatchIndex(l.text); at != nil {
		start, ranks := l.at+at[1], columnRanks(l.text[at[2]:at[3]])
		statement, _, _ := strings.Cut(s.plain[start:min(start+4096, len(s.plain))], ";")
		if another := insert().FindStringIndex(statement); another != nil {
			statement = statement[:another[0]]
		}
		for _, row := range tuple().FindAllStringIndex(statement, mostRows) {
			s.row(ranks, line{statement[row[0]:row[1]], start + row[0]})
		}
		return
	}
	if len(l.text) > longestHeading || !heading().MatchString(l.text[margin(l.text):]) {
		return
	}
	ranks := columnRanks(l.text)
	for len(ranks) > 1 && slices.Max(ranks) > hint && l.end() < len(s.plain) {
		l = s.lineFrom(l.end() + 1)
		isRule := l.text != "" && !strings.ContainsAny(l.text, lowers+uppers+digits)
		if !isRule && !s.row(ranks, l) {
			return
		}
		s.tableEnd = l.end()
	}
}

// columnRanks ranks each cell of a heading. A cell of four words or more is a sentence, and names nothing.
func columnRanks(heading string) []rank {
	names := cell().FindAllString(heading, -1)
	ranks := make([]rank, len(names))
	for i, name := range names {
		if strings.Count(name, " ") < 3 {
			ranks[i] = rankOf(name)
		}
	}
	return ranks
}

// row finds the secrets of a table's row, and reports whether the row has a cell for each column.
func (s *scan) row(ranks []rank, l line) bool {
	cells := cell().FindAllStringIndex(l.text, -1)
	if len(cells) != len(ranks) {
		return false
	}
	for i, at := range cells {
		whole := l.text[at[0]:at[1]]
		value := strings.Trim(whole, "\"'`")
		if r := ranks[i]; r > hint && r.holds(value) {
			start := l.at + at[0] + strings.Index(whole, value)
			s.add(start, start+len(value), r.kind(), looksChosen(value))
		}
	}
	return true
}
