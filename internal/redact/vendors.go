package redact

import "strings"

// A vendor's tokens are one of its prefixes and then at least so many letters, digits and extra bytes.
type vendor struct {
	kind, prefixes, extra string
	least                 int
}

var vendors = [...]vendor{
	{"Anthropic key", "sk-ant-", "_-", 12},
	{"API key", "sk-proj- sk-svcacct- sk-admin- sk-or-", "_-", 16},
	{"API key", "sk- gsk_ xai- pplx- r8_", "", 20},
	{"AWS key", "AKIA ASIA", "", 16},
	{"GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", "", 20},
	{"GitHub token", "github_pat_", "_", 20},
	{"GitLab token", "glpat- glrt- gldt- glptt-", "_-.", 16},
	{"Google key", "AIza GOCSPX-", "_-", 20},
	{"Google token", "ya29.", "_-.", 20},
	{"Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-", "-", 10},
	{"webhook", "hooks.slack.com/services/ discord.com/api/webhooks/", "/_-", 16},
	{"Stripe key", "sk_live_ sk_test_ rk_live_ rk_test_ whsec_", "", 12},
	{"npm token", "npm_", "", 30},
	{"PyPI token", "pypi-Ag", "_-", 20},
	{"Hugging Face token", "hf_", "", 30},
	{"SendGrid key", "SG.", "_-.", 40},
	{"Vault token", "hvs. hvb.", "_-", 24},
	{"age key", "AGE-SECRET-KEY-", "", 20},
	{"token", "dop_v1_ shpat_ shpss_ lin_api_ ntn_ sbp_ glsa_ dckr_pat_ sntrys_ tskey- ATATT3", "_-=", 24},
	{"JWT", "eyJ", "_-.", 30},
}

// A prefix as short as this occurs within ordinary words, so it counts only at the start of one.
const shortPrefix = 3

// vendorTokens finds tokens by their prefixes. One that is cut short may have any length.
func vendorTokens(text string) (found []span) {
	for _, v := range vendors {
		for prefix := range strings.FieldsSeq(v.prefixes) {
			for at := next(text, 0, prefix); at >= 0; {
				end := at + len(prefix)
				if body := end; len(prefix) > shortPrefix || startsWord(text, at) {
					end = runEnd(text, body, v.extra)
					token := strings.TrimRight(text[body:end], ".")
					if len(token) >= v.least || token != "" && isCut(text[end:]) {
						found = append(found, span{start: at, end: body + len(token), kind: v.kind})
					}
				}
				at = next(text, end, prefix)
			}
		}
	}
	return found
}
