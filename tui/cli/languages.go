package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/hookset/sgconfig"
)

// useLanguages adds the languages of a project's sgconfig.yml. Their libraries load only if the file is trusted, which
// is asked on the terminal if mayAsk.
func useLanguages(cmd *cobra.Command, project string, mayAsk bool) {
	file, err := sgconfig.Read(filepath.Join(project, sgconfig.Name))
	if err != nil {
		notice(cmd.ErrOrStderr(), "no custom language is used: %v", err)
	}
	question := ""
	if mayAsk {
		question = fmt.Sprintf("%s names grammars in shared libraries.\n"+
			"Loading them runs their code, as it is now and after any change, with no sandbox.\n"+
			"A yes is remembered for this file, until `hooktui trust --revoke`.\nLoad them?", display.Line(file.Path))
	}
	file.Use(len(file.Languages) > 0 && consents(cmd, file.Path, question))
}
