package settings

import (
	"testing"

	"github.com/hooktui/hooktui/replay/settings/internal/shelltext"
)

func FuzzShellText(f *testing.F) {
	f.Add(`a=(1 2); for x in {a,b}; do [[ ${a[0]/x/y} ]] && sh -c "echo \$x $((i++))" <<<"$y" {fd}>z; done`)
	f.Add("case $1 in a) env A=$b timeout 1 ~/x.sh;& esac; cat <<E\n${!p*} ${#q}\nE\n")
	f.Fuzz(func(t *testing.T, text string) {
		if report := shelltext.Read(text, false); report.Err != nil && report.Reads != nil {
			t.Errorf("findings in a text that cannot be parsed: %+v", report)
		}
		shelltext.Read(text, true)
	})
}
