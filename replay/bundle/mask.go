package bundle

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/hooktui/hooktui/replay/internal/node"
)

// Mask puts every string of the bundle through mask, keys and the insides of payloads and records included.
func (b *Bundle) Mask(mask func(text string) string) error {
	data := b.Encode()
	var out bytes.Buffer
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	copied, key := int64(0), ""
	for {
		start := decoder.InputOffset()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		text, isString := token.(string)
		if !isString {
			key = ""
			continue
		}
		end := decoder.InputOffset()
		masked := mask(text)
		if key != "" && masked == text {
			masked = maskedAsValue(key, text, mask)
		}
		if key = ""; data[end] == ':' {
			key = text
		}
		if masked != text {
			out.Write(data[copied : start+int64(bytes.IndexByte(data[start:], '"'))])
			out.Write(node.Text(masked).JSON())
			copied = end
		}
	}
	out.Write(data[copied:])
	if err := b.decode(out.Bytes()); err != nil || len(b.file.Answers) == 0 {
		return err
	}
	// The prompts may have changed with the mask, and the answers are to stay theirs.
	for i := range b.file.Answers {
		b.file.Answers[i].Digest = ""
	}
	d, err := b.Decide()
	if err == nil {
		b.file.Answers = d.Answers
	}
	return err
}

// maskedAsValue masks a text that only its key shows to be a secret, as in {"password": "tr0ub4dor"}.
func maskedAsValue(key, text string, mask func(string) string) string {
	if len(text) > 1000 || strings.ContainsAny(text, "\"\n") {
		return text
	}
	lead := `"` + key + `": "`
	if masked, ok := strings.CutPrefix(mask(lead+text+`"`), lead); ok {
		return strings.TrimSuffix(masked, `"`)
	}
	return text
}
