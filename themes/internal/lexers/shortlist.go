package lexers

import (
	"regexp"
	"regexp/syntax"
	"sync"
	"unicode"

	"github.com/alecthomas/chroma/v2"
	"github.com/dlclark/regexp2/v2"
)

// A shortlist makes a lexer try only the rules that can start with the next character. By itself chroma runs every
// regular expression of a state in turn at each token, which is most of the time that a diff takes to draw.
//
// It is the mutator of a rule that matches first. From then on, each match sets the rules for the next.
type shortlist struct {
	flags syntax.Flags

	mu     sync.Mutex
	all    chroma.CompiledRules
	stray  *chroma.CompiledRule // what chroma does with a character that no rule matches
	lists  map[place]chroma.CompiledRules
	parsed map[string]*syntax.Regexp // by pattern; nil for one that is beyond Go's syntax
}

type place struct {
	state string
	next  rune
}

// shortlisted gives the same tokens as lexer, sooner.
func shortlisted(lexer *chroma.RegexLexer) *chroma.RegexLexer {
	return chroma.MustNewLexer(lexer.Config(), func() chroma.Rules {
		s := &shortlist{
			flags: syntax.Perl | syntax.DotNL, lists: map[place]chroma.CompiledRules{},
			parsed: map[string]*syntax.Regexp{},
		}
		if lexer.Config().CaseInsensitive {
			s.flags |= syntax.FoldCase
		}
		rules := lexer.MustRules().Clone()
		rules["root"] = append([]chroma.Rule{{Mutator: s}}, rules["root"]...)
		return rules
	})
}

// Mutate implements chroma.Mutator.
func (s *shortlist) Mutate(l *chroma.LexerState) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.all == nil {
		s.adopt(l.Rules)
	}
	l.Rules = s.all
	if len(l.Stack) == 0 || l.Pos >= len(l.Text) {
		return nil
	}
	// Only on printable ASCII do Go's and chroma's expressions agree about classes such as \s and \w.
	if at := (place{l.Stack[len(l.Stack)-1], l.Text[l.Pos]}); ' ' <= at.next && at.next <= '~' {
		if s.lists[at] == nil {
			s.lists[at] = chroma.CompiledRules{at.state: s.list(at)}
		}
		l.Rules = s.lists[at]
	}
	return nil
}

// adopt copies the rules, each with the shortlist as its last mutator.
func (s *shortlist) adopt(states chroma.CompiledRules) {
	s.all = chroma.CompiledRules{}
	s.stray = &chroma.CompiledRule{
		Rule: chroma.Rule{Type: chroma.Error, Mutator: s}, Regexp: regexp2.MustCompile(`\G.`),
	}
	for state, rules := range states {
		s.all[state] = nil
		for _, rule := range rules {
			own := *rule
			if _, first := rule.Mutator.(*shortlist); first {
				continue
			}
			own.Mutator = s
			if rule.Mutator != nil {
				own.Mutator = chroma.Mutators(rule.Mutator, s)
			}
			s.all[state] = append(s.all[state], &own)
		}
	}
}

func (s *shortlist) list(at place) (rules []*chroma.CompiledRule) {
	for _, rule := range s.all[at.state] {
		re, ok := s.parsed[rule.Pattern]
		if !ok {
			re = parse(rule.Pattern, s.flags)
			s.parsed[rule.Pattern] = re
		}
		if re != nil {
			if can, empty := starts(re, at.next); !can && !empty {
				continue
			}
		}
		rules = append(rules, rule)
	}
	return append(rules, s.stray)
}

// lookaround names the groups that stand in for lookarounds, which Go's syntax lacks.
const lookaround = "lookaround"

// openings finds the start of a lookaround, and the escapes and classes in which the same characters are none.
var openings = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?<?[=!]`)
})

func parse(pattern string, flags syntax.Flags) *syntax.Regexp {
	re, _ := syntax.Parse(openings().ReplaceAllStringFunc(pattern, func(found string) string { // nil on an error
		if found[0] == '(' {
			return "(?P<" + lookaround + ">"
		}
		return found
	}), flags)
	return re
}

// starts reports whether a match of re may start with c, and whether it may be empty. In doubt, it may.
func starts(re *syntax.Regexp, c rune) (can, empty bool) {
	switch re.Op {
	case syntax.OpLiteral:
		return re.Rune[0] == c ||
			re.Flags&syntax.FoldCase != 0 && unicode.ToLower(re.Rune[0]) == unicode.ToLower(c), false
	case syntax.OpCharClass:
		for i := 0; i < len(re.Rune); i += 2 {
			can = can || re.Rune[i] <= c && c <= re.Rune[i+1]
		}
		return can, false
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return true, false
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			subCan, subEmpty := starts(sub, c)
			can, empty = can || subCan, empty || subEmpty
		}
		return can, empty
	}
	if re.Name == lookaround {
		return false, true
	}
	empty = true // what is left is a sequence: of several parts, of one that may repeat, or for an assertion of none
	for i := 0; i < len(re.Sub) && empty; i++ {
		var subCan bool
		subCan, empty = starts(re.Sub[i], c)
		can = can || subCan
	}
	return can, empty || re.Op == syntax.OpStar || re.Op == syntax.OpQuest || re.Op == syntax.OpRepeat && re.Min == 0
}
