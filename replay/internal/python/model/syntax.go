package model

import (
	"strings"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/replay/internal/engine"
)

func syntaxTables(*engine.Scope, struct{}) (any, error) {
	globs := map[astdiff.Lang][]string{}
	for _, l := range astdiff.Langs() {
		globs[l] = l.Globs()
	}
	return object{"comments": astdiff.CommentTypes(), "globs": globs}, nil
}

func langOf(_ *engine.Scope, a struct{ Path string }) (any, error) {
	return orNone(astdiff.LangOf(a.Path)), nil
}

// langKey takes a language by its full name too, as ast-grep does.
func langKey(_ *engine.Scope, a struct{ Name string }) (any, error) {
	for _, l := range astdiff.Langs() {
		if strings.EqualFold(l.Name(), a.Name) {
			return l, nil
		}
	}
	return a.Name, nil
}

// syntaxTree lists the nodes, parents first. A row is the kind, whether it is named, the parent's place in the list,
// and the row, column and offset of the start and of the end.
func syntaxTree(_ *engine.Scope, a struct {
	Text string
	Lang astdiff.Lang
}) (any, error) {
	root, err := astdiff.Parse(a.Text, a.Lang)
	if err != nil {
		return nil, err
	}
	var rows [][]any
	parents := map[astdiff.SyntaxNode]int{root: -1}
	add := func(n astdiff.SyntaxNode) {
		for _, child := range n.Children() {
			parents[child] = len(rows)
		}
		r := n.Range()
		rows = append(rows, []any{
			n.Kind(), n.Named(), parents[n], r.Start.Row, r.Start.Column, r.Start.Offset, r.End.Row, r.End.Column,
			r.End.Offset,
		})
		delete(parents, n)
	}
	add(root)
	for n := range root.Descendants() {
		add(n)
	}
	return rows, nil
}

// syntaxFind gives the places, in syntaxTree's list, of the nodes that match a pattern.
func syntaxFind(_ *engine.Scope, a struct {
	Text, Pattern string
	Lang          astdiff.Lang
}) (any, error) {
	root, err := astdiff.Parse(a.Text, a.Lang)
	if err != nil {
		return nil, err
	}
	place := map[astdiff.SyntaxNode]int{root: 0}
	for n := range root.Descendants() {
		place[n] = len(place)
	}
	query, places := astdiff.Pattern(a.Pattern), []int{}
	// A Match does not name its node, so a node matches when it holds one match more than its children do.
	var search func(astdiff.SyntaxNode) error
	search = func(n astdiff.SyntaxNode) error {
		found, err := n.Find(query)
		if len(found) == 0 || err != nil {
			return err
		}
		before := len(places)
		for _, child := range n.Children() {
			if err := search(child); err != nil {
				return err
			}
		}
		if len(places)-before < len(found) {
			places = append(places, place[n])
		}
		return nil
	}
	err = search(root)
	return places, err
}

type editTexts struct {
	Old, New string
	Lang     astdiff.Lang
}

type editQuestion struct {
	editTexts
	Pattern string
}

// edit is shared by the hooks of an event, so that each text is parsed once.
func (texts editTexts) edit(s *engine.Scope) *astdiff.Edit {
	edit := new(*astdiff.Edit)
	if s != nil {
		edit = engine.Shared[*astdiff.Edit](s, texts)
	}
	if *edit == nil {
		*edit = astdiff.NewEdit(texts.Old, texts.New, texts.Lang)
	}
	return *edit
}

func editMatches(s *engine.Scope, q editQuestion) (any, error) { return q.edit(s).Matches(q.Pattern) }

func editIntroduced(s *engine.Scope, q editQuestion) (any, error) {
	found, err := q.edit(s).Introduced(q.Pattern)
	return each(found, func(m astdiff.Match) []any { return []any{m.Line, m.EndLine, m.Text} }), err
}
