package secrets_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/text/secrets"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// The keys are made from these forms as the test runs, so that none is in the repository.
var forms = map[string][]string{
	"Anthropic key":   {`sk-ant-(api03|admin01|oat01)-[\w-]{93}AA`},
	"OpenAI key":      {`sk-(proj|svcacct)-[\w-]{74}T3BlbkFJ[\w-]{74}`, `sk-[a-zA-Z0-9]{48}`},
	"AWS key":         {`A[KS]IA[A-Z2-7]{16}`, `aws_secret_access_key = [a-zA-Z0-9/+]{40}`},
	"GitHub token":    {`gh[pousr]_[a-zA-Z0-9]{36}`, `github_pat_[a-zA-Z0-9]{22}_[a-zA-Z0-9]{59}`, `ghs_[0-9]{4,7}_eyJ[\w-]{33}\.eyJ[\w-]{380}\.[\w-]{86}`},
	"GitLab token":    {`glpat-[\w-]{20}`},
	"Slack token":     {`xox[bp]-[0-9]{12}-[0-9]{13}-[a-zA-Z0-9]{24}`, `xapp-1-A[A-Z0-9]{10}-[0-9]{13}-[a-f0-9]{64}`},
	"Stripe key":      {`[sr]k_(live|test)_[a-zA-Z0-9]{24,99}`},
	"Google key":      {`AIza[\w-]{35}`, `GOCSPX-[\w-]{28}`, `AQ\.A[\w-]{49}`},
	"web token":       {`eyJ[\w-]{33}\.eyJ[\w-]{60}\.[\w-]{43}`},
	"npm token":       {`npm_[a-zA-Z0-9]{36}`},
	"OpenRouter key":  {`sk-or-v1-[a-f0-9]{64}`},
	"Groq key":        {`gsk_[a-zA-Z0-9]{52}`},
	"Docker token":    {`dckr_pat_[\w-]{27}`},
	"Vault token":     {`hvs\.[\w-]{90}`},
	"Atlassian token": {`ATATT3[\w-]{170}=[A-F0-9]{8}`},
	"Azure key":       {`AccountKey=[a-zA-Z0-9+/]{86}==`},
	"private key": {
		`BEGIN (RSA |EC |OPENSSH |ENCRYPTED |)PRIVATE KEY-----(\n(key\.pem:2:)?[a-zA-Z0-9+/]{64}){3}`,
		`BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,[0-9A-F]{32}\n(\n[a-zA-Z0-9+/]{64}){3}`,
		`BEGIN RSA PRIVATE KEY-----\\nProc-Type: 4,ENCRYPTED\\nDEK-Info: AES-128-CBC,[0-9A-F]{32}\\n(\\n[a-zA-Z0-9+/]{64}){3}`,
		`BEGIN RSA PRIVATE KEY-----\nk-2-Proc-Type: 4,ENCRYPTED\nk-3-DEK-Info: DES-EDE3-CBC,[0-9A-F]{16}\nk-4-(\nk-5-[a-zA-Z0-9+/]{64}){3}`,
	},
}

func TestKeysAreFoundAndMasked(t *testing.T) {
	for kind, each := range forms {
		rapid.Check(t, func(t *rapid.T) {
			key := rapid.StringMatching(rapid.SampledFrom(each).Draw(t, "form")).Draw(t, "key")
			before := rapid.SampledFrom([]string{"", "Use ", "KEY=", `{"key": "`, `one\n`, "é", "https://me:"}).Draw(t, "before")
			after := rapid.SampledFrom([]string{"", " now", `"}`, "\n", "@host"}).Draw(t, "after")
			text := before + key + after
			if got := secrets.Kinds(text); !slices.Equal(got, []string{kind}) {
				t.Fatalf("found %v in %q", got, text)
			}
			if got := secrets.Redact(text); got != before+"[masked "+kind+"]"+after {
				t.Fatalf("%q becomes %q", text, got)
			}
		})
	}
}

func TestLookAlikesAreNoKeys(t *testing.T) {
	for _, text := range []string{
		"Keys start with sk-ant- or ghp_.", "sk-ant-api03-...", "task-" + strings.Repeat("a1", 20), "pip install sk-learn-contrib-lightning-extra-long",
		"npm_config_registry=x npm_package_dependencies_typescript_eslint_parser", "ASIA and EURASIA", "xoxb-your-token-goes-here", "pk_live_" + strings.Repeat("a", 24),
		"FAQ." + strings.Repeat("a", 50), "eyJhbGciOiJIUzI1NiJ9 is a header", "-----BEGIN PUBLIC KEY-----", "-----BEGIN CERTIFICATE-----", "commit " + strings.Repeat("3f", 20), "AWS_SECRET_ACCESS_KEY=${{ secrets.KEY }}",
	} {
		if kinds := secrets.Kinds(text); kinds != nil || secrets.Redact(text) != text {
			t.Errorf("found %v in %q", kinds, text)
		}
	}
}

func BenchmarkKinds(b *testing.B) {
	text := strings.Repeat("const task = ask(skip, 'sk-') // BEGIN a line of code\n", 40_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		secrets.Kinds(text)
	}
}
