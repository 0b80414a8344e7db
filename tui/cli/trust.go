package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/hookset/sgconfig"
	"github.com/hooktui/hooktui/replay/pyhooks"
	"github.com/hooktui/hooktui/replay/store"
)

// trusts reports whether the user has agreed to run a folder's Python hooks, and asks if there is a terminal to ask on.
func trusts(cmd *cobra.Command, folder string) bool {
	return consents(cmd, folder, fmt.Sprintf("%s holds Python hooks.\n"+
		"Loading them runs those files, as they are now and after any change.\n"+
		"A yes is remembered for this folder, until `hooktui trust --revoke`.\nLoad them?", display.Line(folder)))
}

// trusted reports whether a folder has had a yes. It asks nothing and prints nothing.
func trusted(folder string) bool {
	trust, err := store.DefaultTrust()
	if err != nil {
		return false
	}
	known, _ := trust.Has(folder) // a store that cannot be read holds no yes
	return known
}

// consents reports whether a path is trusted. If it is not yet, it puts the question, unless that is "".
func consents(cmd *cobra.Command, path, question string) bool {
	trusted, err := store.DefaultTrust()
	known := false
	if err == nil {
		known, err = trusted.Has(path)
	}
	if err != nil {
		notice(cmd.ErrOrStderr(), "trusted folders: %v", err)
	}
	if known {
		return true
	}
	if question == "" || !confirm(cmd, question) {
		return false
	}
	if err == nil {
		err = trusted.Grant(path)
	}
	if err != nil {
		notice(cmd.ErrOrStderr(), "this yes is not remembered: %v", err)
	}
	return true
}

// canAsk reports whether there is a terminal to ask on.
func canAsk(cmd *cobra.Command) bool {
	return isTerminal(cmd.ErrOrStderr()) && (isTerminal(cmd.InOrStdin()) || isTerminal(cmd.OutOrStdout()))
}

// confirm asks a question on the terminal. With no terminal the answer is no.
func confirm(cmd *cobra.Command, question string) bool {
	keys := cmd.InOrStdin()
	if !canAsk(cmd) {
		return false
	}
	if !isTerminal(keys) { // standard input may be the transcript, which answers nothing
		tty, err := os.Open("/dev/tty")
		if err != nil {
			return false
		}
		defer tty.Close()
		keys = tty
	}
	fmt.Fprint(cmd.ErrOrStderr(), question+" [y/N] ")
	answer, _ := bufio.NewReader(keys).ReadString('\n') // the end of input is a no
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

func trustCommand() *cobra.Command {
	var revoke bool
	cmd := &cobra.Command{
		Use:   "trust [FOLDER...]",
		Short: "List, add or revoke the folders whose Python hooks load without asking",
		Long: "Loading a Python hook runs it, so a folder that hooktui finds by itself needs a yes once. With no " +
			"FOLDER this lists\n" +
			"the folders that have one. A project's folder stands for its .claude/hooks. To allow the grammars\n" +
			"that a project's sgconfig.yml names, give that file.",
		Example: "  hooktui trust .claude/hooks\n  hooktui trust --revoke .claude/hooks",
		RunE: func(cmd *cobra.Command, folders []string) error {
			trusted, err := store.DefaultTrust()
			switch {
			case err != nil:
				return err
			case len(folders) == 0 && revoke:
				return errors.New("name the folder to revoke; `hooktui trust` lists them")
			case len(folders) == 0:
				return listTrusted(cmd, trusted)
			}
			change := grantTrust
			if revoke {
				change = revokeTrust
			}
			for _, folder := range folders {
				err = errors.Join(err, change(cmd, trusted, folder))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&revoke, "revoke", false, "forget the folders")
	return cmd
}

func listTrusted(cmd *cobra.Command, trusted store.Trust) error {
	folders, err := trusted.Folders()
	if err == nil && len(folders) == 0 {
		tell(cmd, "no folder is trusted; `hooktui trust FOLDER` lets its Python hooks load without asking")
	}
	for _, folder := range folders {
		fmt.Fprintln(cmd.OutOrStdout(), display.Line(folder))
	}
	return err
}

// meanings are the folders that an argument may stand for, the likelier first.
func meanings(folder string) []string {
	return []string{filepath.Join(folder, ".claude", "hooks"), folder}
}

func grantTrust(cmd *cobra.Command, trusted store.Trust, argument string) error {
	for _, folder := range meanings(argument) {
		if !holdsCode(folder) {
			continue
		}
		err := trusted.Grant(folder)
		if err == nil {
			fmt.Fprintln(cmd.OutOrStdout(), "trusted "+display.Line(store.TrustedName(folder)))
		}
		return err
	}
	return fmt.Errorf("%s is no folder of Python hooks, and no %s with customLanguages", argument, sgconfig.Name)
}

// holdsCode reports whether a path is a folder of Python hooks, or a file that names grammars.
func holdsCode(path string) bool {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return pyhooks.HasHooks(path)
	}
	file, _ := sgconfig.Read(path) // one that cannot be read has no languages
	return len(file.Languages) > 0
}

func revokeTrust(cmd *cobra.Command, trusted store.Trust, argument string) error {
	result := fmt.Errorf("%s is not trusted; `hooktui trust` lists the folders that are", argument)
	for _, folder := range meanings(argument) {
		if was, err := trusted.Revoke(folder); err != nil {
			return err
		} else if was {
			fmt.Fprintln(cmd.OutOrStdout(), "revoked "+display.Line(store.TrustedName(folder)))
			result = nil
		}
	}
	return result
}
