package themes_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/themes"
)

func ExampleScanner() {
	source := `return "ok"  # done`
	for _, token := range themes.NewScanner("cart.py", source).Scan(nil, len(source)) {
		if token.Role == themes.Keyword || token.Role == themes.Comment {
			fmt.Println(source[token.Start:token.End])
		}
	}
	// Output:
	// return
	// # done
}

func ExampleNamed() {
	theme, _ := themes.Named("none", true)
	fmt.Println(theme.Style(themes.ClipMarker).Reverse)
	_, err := themes.Named("solar", true)
	fmt.Println(err)
	// Output:
	// true
	// there is no theme "solar": choose from dark, light, high-contrast, none
}

func TestHighlightFindsComments(t *testing.T) {
	for name, source := range map[string]string{
		"a.go": "s := `é`\r\n// note\n", "A.PY": "x = '€'\n# note\n", "a.tsx": "let a = 1 // note\n",
		"a.rs":       "// note\n",
		"Dockerfile": "FROM x\n# note\n", `C:\src\Makefile`: "# note\n", "a.html": "<script>// note\n</script>",
		"a.md": "text <!-- note -->\n", "a.yaml": "a: 1 # note\n", "a.sh": "ls # note\n", "a.php": "// note\n",
	} {
		var comments string
		for _, token := range themes.NewScanner(name, source).Scan(nil, len(source)) {
			if token.Role == themes.Comment {
				comments += source[token.Start:token.End]
			}
		}
		if !strings.Contains(comments, "note") {
			t.Errorf("%s: the comments are %q", name, comments)
		}
	}
	if tokens := themes.NewScanner("a.unheard-of", "# note").Scan(nil, 6); tokens != nil {
		t.Errorf("an unknown language has tokens %v", tokens)
	}
}

func TestNoneHasNoColour(t *testing.T) {
	theme, _ := themes.Named("None", true)
	for role := range 256 {
		if s := theme.Style(themes.Role(role)); s.Foreground != (themes.Color{}) || s.Background != (themes.Color{}) {
			t.Errorf("role %d has a colour", role)
		}
	}
}

// The ratios are WCAG's: 3 is the least for any text, 4.5 is level AA.
func TestCodeIsLegibleOnEveryBackground(t *testing.T) {
	luminance := func(rgb string) (l float64) {
		var c [3]int
		fmt.Sscanf(rgb, "#%02x%02x%02x", &c[0], &c[1], &c[2])
		for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
			l += weight * math.Pow((float64(c[i])/255+0.055)/1.055, 2.4)
		}
		return l + 0.05
	}
	for name, least := range map[string]float64{"": 3, "high-contrast": 4.5} {
		for _, dark := range []bool{true, false} {
			theme, _ := themes.Named(name, dark)
			for _, back := range []themes.Role{themes.AddedLine, themes.AddedWord, themes.RemovedLine,
				themes.RemovedWord, themes.Selected} {
				for ink := themes.Keyword; ink <= themes.Operator; ink++ {
					s := theme.Style(back, ink)
					if s.Foreground.RGB == "" {
						continue
					}
					a, b := luminance(s.Foreground.RGB), luminance(s.Background.RGB)
					if ratio := max(a, b) / min(a, b); ratio < least {
						t.Errorf("theme %q, dark %v: %s on %s has contrast %.1f", name, dark, s.Foreground.RGB,
							s.Background.RGB, ratio)
					}
				}
			}
		}
	}
}
