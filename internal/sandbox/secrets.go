package sandbox

import (
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"
)

// credentials are the files and folders of a home folder that a box hides.
var credentials = append(strings.Fields(`
	.ssh .gnupg .netrc .authinfo .authinfo.gpg .git-credentials .config/git/credentials .password-store .pki .env .envrc
	.aws .azure .config/gcloud .gsutil .boto .s3cfg .oci .config/doctl .config/rclone .fly .wrangler .config/.wrangler
	.kube .docker .config/containers/auth.json .config/helm .terraformrc .terraform.d/credentials.tfrc.json
	.vault-token .pulumi/credentials.json .databrickscfg .config/op .op .config/sops .config/age .secrets
	.npmrc .yarnrc .yarnrc.yml .pypirc .config/pypoetry/auth.toml .local/share/uv/credentials .gem/credentials
	.cargo/credentials .cargo/credentials.toml .m2/settings.xml .gradle/gradle.properties .composer/auth.json
	.config/composer/auth.json .pgpass .my.cnf .cache/huggingface/token .cache/huggingface/stored_tokens .huggingface
	.config/gh .config/hub .config/glab-cli .config/github-copilot .config/anthropic
	.claude.json .claude.json.backup .claude/.credentials.json .claude/.claude.json .claude/backups .claude/ide
	.claude/shell-snapshots .claude/session-env .claude/history.jsonl .codex/auth.json .codex/history.jsonl
	.codex/shell_snapshots .gemini/oauth_creds.json .local/share/opencode/auth.json
	.local/share/keyrings .local/share/kwalletd .local/share/python_keyring .Xauthority .ICEauthority
	.mozilla .thunderbird .config/google-chrome .config/chromium .config/BraveSoftware .config/microsoft-edge
	.config/vivaldi .config/opera .config/mozilla .var/app snap/firefox snap/chromium
	.history .sh_history .bash_history .zsh_history .zhistory .zsh_sessions .bash_sessions .python_history
	.node_repl_history .psql_history .mysql_history .sqlite_history .local/share/fish/fish_history .local/share/atuin
	Library/Keychains Library/Cookies Library/Safari Library/Mail Library/Messages`),
	"Library/Application Support/Google/Chrome", "Library/Application Support/Firefox",
	"Library/Application Support/BraveSoftware", "Library/Application Support/Microsoft Edge",
	"Library/Application Support/Arc", "Library/Application Support/Claude",
)

// systemCredentials are those that root, or anyone, could read outside the home folder.
var systemCredentials = strings.Fields(`/etc/shadow /etc/shadow- /etc/gshadow /etc/gshadow- /etc/ssl/private
	/etc/ssh/ssh_host_*_key /etc/krb5.keytab /etc/kubernetes /etc/rancher /etc/NetworkManager/system-connections
	/etc/apt/auth.conf /etc/apt/auth.conf.d /var/lib/docker /var/lib/kubelet /var/backups /Library/Keychains`)

// movedBy names the variable that puts a folder or file of the home folder somewhere else.
var movedBy = map[string]string{
	".claude": "CLAUDE_CONFIG_DIR", ".codex": "CODEX_HOME", ".config": "XDG_CONFIG_HOME", ".cache": "XDG_CACHE_HOME",
	".local/share": "XDG_DATA_HOME", ".local/state": "XDG_STATE_HOME", ".cargo": "CARGO_HOME", ".gnupg": "GNUPGHOME",
	".docker": "DOCKER_CONFIG", ".kube": "KUBECONFIG", ".aws": "AWS_SHARED_CREDENTIALS_FILE", ".netrc": "NETRC",
	".azure": "AZURE_CONFIG_DIR", ".config/gcloud": "CLOUDSDK_CONFIG", ".config/gh": "GH_CONFIG_DIR",
	".npmrc": "NPM_CONFIG_USERCONFIG", ".history": "HISTFILE", ".Xauthority": "XAUTHORITY",
	".password-store": "PASSWORD_STORE_DIR", ".gsutil": "GOOGLE_APPLICATION_CREDENTIALS",
}

// secretPaths lists the real paths of the credentials that exist: ~/.ssh may be a link to ~/dotfiles/ssh.
func secretPaths(home string) (paths []string) {
	homes := []string{home}
	if account, err := user.Current(); err == nil {
		homes = append(homes, account.HomeDir)
	}
	var named []string
	for _, name := range credentials {
		for _, dir := range homes {
			named = append(named, filepath.Join(dir, name))
		}
		for usual, variable := range movedBy {
			if within(name, usual) {
				for _, moved := range filepath.SplitList(os.Getenv(variable)) {
					named = append(named, rebase(name, usual, moved))
				}
			}
		}
	}
	backups, _ := fs.Glob(os.DirFS(home), ".claude.json.*") // the folder's own name is no pattern
	for _, name := range backups {
		named = append(named, filepath.Join(home, name))
	}
	for _, pattern := range systemCredentials {
		matches, _ := filepath.Glob(pattern)
		named = append(named, matches...)
	}
	for _, path := range append(named, os.Getenv("XDG_RUNTIME_DIR")) {
		real, err := filepath.EvalSymlinks(path)
		if err == nil && filepath.IsAbs(real) && !within(home, real) && !within(real, "/dev") && real != "/tmp" {
			paths = append(paths, real)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// toolVariables name folders that programs are found in.
var toolVariables = strings.Fields(`VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT NVM_DIR VOLTA_HOME PNPM_HOME BUN_INSTALL
	CARGO_HOME RUSTUP_HOME GOROOT GOPATH JAVA_HOME GEM_HOME RBENV_ROOT ASDF_DIR ASDF_DATA_DIR MISE_DATA_DIR DOTNET_ROOT
	UV_PYTHON_INSTALL_DIR UV_TOOL_DIR HOMEBREW_PREFIX PYTHONHOME PYTHONPATH NODE_PATH GEM_PATH LD_LIBRARY_PATH
	SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE`)

// plainVariables are the others that a box takes from our environment.
var plainVariables = strings.Fields(`PATH USER LOGNAME SHELL TERM COLORTERM NO_COLOR TZ LANG LANGUAGE LC_ALL LC_CTYPE
	LC_COLLATE LC_MESSAGES LC_NUMERIC LC_TIME LOCALE_ARCHIVE PYENV_VERSION RBENV_VERSION RUSTUP_TOOLCHAIN
	DEVELOPER_DIR`)

var proxyVariables = strings.Fields("HTTP_PROXY HTTPS_PROXY NO_PROXY http_proxy https_proxy no_proxy")

// allowedEnv is the part of our environment that a box gets. A proxy's address with a password in it is left out.
func allowedEnv(mode Mode) (env []string) {
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		proxy := mode == Network && slices.Contains(proxyVariables, name) && !strings.Contains(value, "@")
		if proxy || slices.Contains(plainVariables, name) || slices.Contains(toolVariables, name) {
			env = append(env, pair)
		}
	}
	return env
}

func lookupEnv(env []string, name string) (value string) {
	for _, pair := range env {
		if strings.HasPrefix(pair, name+"=") {
			value = pair[len(name)+1:]
		}
	}
	return value
}
