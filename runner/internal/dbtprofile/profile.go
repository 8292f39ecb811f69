// Package dbtprofile finds a dbt project's database and schema in profiles.yml.
package dbtprofile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/jinja"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
)

const fileName = "profiles.yml"

// Apply gives a dbt project its Database and its Target. It leaves any other project as it is.
func Apply(ctx context.Context, p *project.Project) error {
	if p.Dbt == nil {
		return nil
	}
	library, err := jinja.NewLibrary(ctx, p.Name, nil)
	if err != nil {
		return err
	}
	r := &reader{library: library}
	profileName := r.text(p.Dbt.Profile)
	profile, err := findProfile(p.Dir, profileName)
	if err != nil {
		return err
	}
	targetName := cmp.Or(os.Getenv("DBT_TARGET"), r.get(profile.Nested, "target"), "default")
	outputs, _ := profile.Nested.Get("outputs")
	output, found := outputs.Nested.Get(targetName)
	kind, path := r.get(output.Nested, "type"), r.get(output.Nested, "path")
	switch {
	case r.err != nil:
		return r.err
	case profile.Key != "" && !found:
		return profile.Errorf("the profile %s has no output %q", profileName, targetName)
	case found && (kind != "duckdb" || remotePath.MatchString(path)):
		return output.Errorf("the target %s is not a DuckDB file on this machine: name another with DBT_TARGET",
			targetName)
	case path == "" || path == ":memory:":
		path = p.Name + ".duckdb"
		p.Dbt.Ignore(p.Dbt.Profile.Place, "the profile: no "+fileName+" gives it a file, so the database is "+path)
	}
	p.Database = path
	catalog := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	p.Dbt.Target = project.Mapping{
		{Key: "name", Value: targetName}, {Key: "target_name", Value: targetName}, {Key: "type", Value: "duckdb"},
		{Key: "profile_name", Value: profileName}, {Key: "path", Value: path}, {Key: "database", Value: catalog},
		{Key: "schema", Value: cmp.Or(r.get(output.Nested, "schema"), "main")},
	}
	noteOthers(p.Dbt, output.Nested)
	return r.err
}

var remotePath = regexp.MustCompile(`^[a-z][a-z0-9]+:`)

// findProfile looks where dbt does. The profile is empty if there is none.
func findProfile(projectDir, name string) (project.Setting, error) {
	home, _ := os.UserHomeDir() // Without one, only the project's folder is left.
	dirs := []string{projectDir, filepath.Join(home, ".dbt")}
	if dir := os.Getenv("DBT_PROFILES_DIR"); dir != "" {
		dirs = []string{dir}
	}
	for _, dir := range dirs {
		path := filepath.Join(dir, fileName)
		data, err := os.ReadFile(path)
		if errors.Is(err, os.ErrNotExist) && len(dirs) > 1 {
			continue
		} else if err != nil {
			return project.Setting{}, problem.Input("%w", err)
		} else if dir == projectDir {
			path = fileName
		}
		profiles, err := project.ReadSettings(project.File{Path: path, Text: string(data)})
		profile, _ := profiles.Get(name)
		return profile, err
	}
	return project.Setting{}, nil
}

// reader renders only the values that are asked for, so the passwords of other targets need not be set.
type reader struct {
	library *jinja.Library
	err     error
}

func (r *reader) get(settings project.Settings, key string) string {
	setting, _ := settings.Get(key)
	return r.text(setting)
}

func (r *reader) text(setting project.Setting) string {
	if setting.Value == nil {
		return ""
	}
	value, err := r.library.Evaluate(setting.Place, fmt.Sprint(setting.Value),
		jinja.Globals{"env_var": jinja.Func(jinja.EnvVar)})
	r.err = errors.Join(r.err, err)
	return fmt.Sprint(value)
}

var (
	usedKey = regexp.MustCompile(`^(type|path|schema|database|threads)$`)
	// harmlessSetting matches the engine's settings for resources and remote files, which change no result.
	harmlessSetting = regexp.MustCompile(`(?i)memory|threads|temp_directory|insertion_order|cache|progress|extension|` +
		`^(s3|http|azure)_|user_agent|checkpoint`)
)

// noteOthers passes over extensions, attached databases and plugins: SQL that needs one fails with the engine's error.
func noteOthers(dbt *project.Dbt, output project.Settings) {
	for _, entry := range output {
		if !usedKey.MatchString(entry.Key) {
			dbt.Ignore(entry.Place, "the key "+entry.Key)
		}
		if entry.Key != "settings" && entry.Key != "config_options" {
			continue
		}
		for _, setting := range entry.Nested {
			isUTC := strings.EqualFold(setting.Key, "timezone") && setting.Value == "UTC"
			if !isUTC && !harmlessSetting.MatchString(setting.Key) {
				dbt.Refuse(setting.Key, setting.Errorf("the engine's setting %s is not supported", setting.Key))
			}
		}
	}
}
