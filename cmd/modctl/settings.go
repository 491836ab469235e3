package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"

	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/text/textfile"
)

// settings are modctl's own. Each comes from its flag, else from MODCTL_NAME,
// else from the config file.
type settings struct {
	client, cacheDir, scratchDir string
	style                        report.Style
}

var settingNames = []string{"cache-dir", "client", "color", "scratch-dir"}

func addSettingFlags(flags *pflag.FlagSet) {
	flags.String("config", "", "the settings `file` (default: modctl/config.yaml in your configuration folder)")
	flags.String("color", "auto", "`when` to use colour: auto, always or never")
	flags.String("client", "", "the Claude Code `program` to use (default: claude, and for live tests a pinned one from npm)")
	flags.String("cache-dir", "", "the `folder` for downloads (default: modctl in your cache folder)")
	flags.String("scratch-dir", "", "the `folder` in which tests run (default: the temporary folder)")
}

func (s *settings) load(cmd *cobra.Command) error {
	v := viper.New()
	v.SetEnvPrefix("MODCTL")
	v.SetEnvKeyReplacer(strings.NewReplacer("-", "_"))
	v.AutomaticEnv()
	if err := v.BindPFlags(cmd.Root().PersistentFlags()); err != nil {
		return err
	}
	if err := mergeConfig(v); err != nil {
		return err
	}
	color := v.GetString("color")
	if !slices.Contains([]string{"auto", "always", "never"}, color) {
		return fmt.Errorf("the setting color must be auto, always or never, not %q", color)
	}
	s.style = report.StyleFor(cmd.OutOrStdout(), color)
	s.client, s.cacheDir, s.scratchDir = pathSetting(v, "client"), pathSetting(v, "cache-dir"), pathSetting(v, "scratch-dir")
	return nil
}

func mergeConfig(v *viper.Viper) error {
	path := pathSetting(v, "config")
	optional := path == ""
	if optional {
		dir, err := os.UserConfigDir()
		if err != nil {
			return nil //nolint:nilerr // With no home folder there is no file.
		}
		path = filepath.Join(dir, "modctl", "config.yaml")
	}
	data, err := textfile.ReadFile(path)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("cannot read the settings: %w", err)
	}
	file := viper.New()
	file.SetConfigType("yaml")
	text, err := textfile.Decode(data)
	if err == nil {
		err = file.ReadConfig(strings.NewReader(text))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for _, key := range slices.Sorted(slices.Values(file.AllKeys())) {
		if !slices.Contains(settingNames, key) {
			return fmt.Errorf("%s: there is no setting %q; use %s", path, key, prose.Or(settingNames))
		}
	}
	return v.MergeConfigMap(file.AllSettings())
}

func pathSetting(v *viper.Viper, name string) string { return expandHome(v.GetString(name)) }

// expandHome expands a leading ~, which no shell has done in a config file or on Windows.
func expandHome(path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

func (s *settings) printer(cmd *cobra.Command) report.Printer {
	return report.Printer{Writer: cmd.OutOrStdout(), Style: s.style}
}
