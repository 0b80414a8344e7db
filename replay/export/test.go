package export

import (
	"fmt"

	"github.com/hooktui/hooktui/replay/export/testcase"
)

func (j *job) test() (string, error) {
	h := j.Decision.Hook
	source, err := j.Setup.Text(h.Source.File)
	if err != nil {
		return "", err
	}
	c, err := testcase.Make(j.Event, j.Decision, j.Engine.Options().Upstream)
	if err != nil {
		return "", err
	}
	j.masker.LearnJSON(c.Input)
	c.Rewrite(j.maskedJSON(c.Input))
	snippet := c.Snippet(source)
	j.Document.Text, j.Warnings = snippet.Text, c.Warnings
	j.Notes = append(j.Notes, fmt.Sprintf("paste it %s in %s", snippet.Where, h.Source.File))
	return ".test" + snippet.Extension, nil
}
