package codex

import (
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/internal/hookreply"
)

const (
	// contextLimit is how many tokens of a hook's context the model gets, unless the hook sets additionalContextLimit.
	contextLimit = 2_500
	// footerTokens is the room that the line with the file's path takes, where the temporary folder is /tmp.
	footerTokens = 31
)

func tokens(bytes int) int { return (bytes + hookreply.BytesPerToken - 1) / hookreply.BytesPerToken }

// capped is context as the model gets it: whole, or past the limit its start and its end.
func capped(context string, limit int) string {
	if tokens(len(context)) <= limit {
		return context
	}
	half := max(limit-footerTokens, 0) * hookreply.BytesPerToken / 2
	start, end := strings.ToValidUTF8(context[:half], ""), strings.ToValidUTF8(context[len(context)-half:], "")
	lines := 1 + strings.Count(strings.TrimSuffix(context, "\n"), "\n")
	return fmt.Sprintf("Warning: truncated output (original token count: %d)\nTotal output lines: %d\n\n"+
		"%s…%d tokens truncated…%s\n\nFull hook output saved to: /tmp/hook_outputs/…",
		tokens(len(context)), lines, start, tokens(len(context)-2*half), end)
}
