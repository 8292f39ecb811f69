// Package jinja renders templates with gonja, strictly, with the project's macros in reach.
package jinja

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/nikolalohinski/gonja/v2"
	"github.com/nikolalohinski/gonja/v2/config"
	"github.com/nikolalohinski/gonja/v2/exec"
	"github.com/nikolalohinski/gonja/v2/loaders"
	"github.com/nikolalohinski/gonja/v2/nodes"

	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/sqltext"
)

// Globals are the names that a template can use: plain values, Funcs, or Globals again for a namespace.
type Globals map[string]any

// Func is a function that templates can call.
type Func func(args []any, named map[string]any) (any, error)

// Library holds the project's macros and every template parsed so far.
type Library struct {
	environment *exec.Environment
	config      *config.Config
	macros      map[string]macro
	templates   sync.Map
}

type macro struct {
	file project.File
	node *nodes.Macro
}

// NewLibrary reads the macros and generic tests that files define.
func NewLibrary(files []project.File) (*Library, error) {
	l := &Library{environment: newEnvironment(), config: gonja.DefaultConfig.Inherit(), macros: map[string]macro{}}
	l.config.StrictUndefined, l.config.KeepTrailingNewline = true, true
	var all []error
	for _, file := range files {
		template, err := l.parse(file)
		if err != nil {
			all = append(all, err)
			continue
		}
		for name, node := range template.Macros() {
			if other, taken := l.macros[name]; taken {
				all = append(all, project.Place{File: file.Path, Line: node.Location.Line}.Errorf("the macro %s is also in %s", name, other.file.Path))
			}
			l.macros[name] = macro{file, node}
		}
	}
	l.dispatchDefaults()
	return l, errors.Join(all...)
}

// GenericTests lists the tests that `{% test name(...) %}` blocks define. Each is the macro test_NAME.
func (l *Library) GenericTests() []string {
	var names []string
	for name := range l.macros {
		if test, isTest := strings.CutPrefix(name, "test_"); isTest {
			names = append(names, test)
		}
	}
	return names
}

var (
	testOpening = regexp.MustCompile(`(\{%[-+]?\s*)test[ \t]+`)
	testClosing = regexp.MustCompile(`(\{%[-+]?\s*)endtest\b`)
)

func (l *Library) parse(file project.File) (*exec.Template, error) {
	if template, done := l.templates.Load(file.Text); done {
		return template.(*exec.Template), nil
	}
	text := testClosing.ReplaceAllString(testOpening.ReplaceAllString(file.Text, "${1}macro test_"), "${1}endmacro")
	text = rewrite(text)
	template, err := exec.NewTemplate("/template", l.config, loaders.MustNewMemoryLoader(map[string]string{"/template": text}), l.environment)
	if err != nil {
		return nil, syntaxError(file, err)
	}
	l.templates.Store(file.Text, template)
	return template, nil
}

// HasTags tells whether rendering can change the text.
func HasTags(text string) bool {
	return strings.Contains(text, "{{") || strings.Contains(text, "{%") || strings.Contains(text, "{#")
}

// Render renders a file. Its errors, and the lines of the result, lead back to the file's own lines.
func (l *Library) Render(file project.File, globals Globals) (sqltext.Text, error) {
	if !HasTags(file.Text) {
		return sqltext.FromFile(file), nil
	}
	output, err := l.execute(file, globals)
	return sqltext.Text{SQL: output, Origin: func(line int) project.Place {
		return project.Place{File: file.Path, Line: l.sourceLine(file, globals, line)}
	}}, err
}

// RenderAt renders a piece of text written at one place, such as a YAML value.
func (l *Library) RenderAt(place project.Place, text string, globals Globals) (string, error) {
	if !HasTags(text) {
		return text, nil
	}
	padding := strings.Repeat("\n", max(place.Line-1, 0))
	rendered, err := l.Render(project.File{Path: place.File, Text: "{#" + padding + "#}" + text}, globals)
	return rendered.SQL, err
}

// call is one rendering. gonja turns errors into text, so the first one is kept here as it was raised.
type call struct {
	*Library
	renderer *exec.Renderer
	raised   error
	located  bool
	returned *exec.Value
	depth    int
}

func (l *Library) execute(file project.File, globals Globals) (text string, err error) {
	template, err := l.parse(file)
	if err != nil {
		return "", err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = project.Place{File: file.Path}.Errorf("the template can't be rendered: %v", cause)
		}
	}()
	environment := *l.environment
	environment.Context = l.environment.Context.Inherit()
	var output strings.Builder
	c := &call{Library: l}
	c.renderer = exec.NewRenderer(&environment, &output, l.config, loaders.MustNewMemoryLoader(nil), template)
	environment.Context.Set("return", c.leaveMacro)
	for name, value := range globals {
		environment.Context.Set(name, c.bind(value))
	}
	for name, macro := range l.macros {
		environment.Context.Set(name, c.bindMacro(macro, c.renderer))
	}
	body := c.renderer.Inherit()
	for name, node := range template.Macros() {
		body.Environment.Context.Set(name, c.bindMacro(macro{file, node}, body))
	}
	if err := body.Execute(); err != nil || c.raised != nil {
		return "", c.locate(file, err)
	} else if at := strings.Index(output.String(), "<errors."); at >= 0 && !strings.Contains(file.Text, "<errors.") {
		// gonja prints an error that is an item of a list, where it should raise it.
		return "", project.Place{File: file.Path}.Errorf("Jinja: a list holds a name that is not defined")
	}
	return output.String(), nil
}

func (c *call) bind(value any) any {
	switch v := value.(type) {
	case Globals:
		bound := map[string]any{}
		for name, item := range v {
			bound[name] = c.bind(item)
		}
		return bound
	case Func:
		return func(arguments *exec.VarArgs) *exec.Value {
			args, named := make([]any, len(arguments.Args)), map[string]any{}
			for i, argument := range arguments.Args {
				args[i] = argument.ToGoSimpleType(false)
			}
			for name, argument := range arguments.KwArgs {
				named[name] = argument.ToGoSimpleType(false)
			}
			result, err := v(args, named)
			if err != nil {
				return c.raise(err)
			}
			return exec.AsValue(result)
		}
	default:
		return value
	}
}

func (c *call) raise(err error) *exec.Value {
	if c.raised == nil {
		c.raised = err
	}
	return exec.AsValue(err)
}

const maxMacroDepth = 100

// callBlock is where gonja leaves the body of a `{% call %}` block for the macro.
const callBlock = "__gonja_caller__"

func (c *call) bindMacro(m macro, scope *exec.Renderer) func(*exec.Evaluator, *exec.VarArgs) *exec.Value {
	return func(caller *exec.Evaluator, arguments *exec.VarArgs) *exec.Value {
		c.depth++
		defer func() { c.depth-- }()
		if c.depth > maxMacroDepth {
			return c.raise(fmt.Errorf("macros call each other more than %d deep", maxMacroDepth))
		}
		own := scope.Inherit()
		if body, found := caller.Environment.Context.Get(callBlock); found {
			own.Environment.Context.Set(callBlock, body)
		}
		run, err := exec.MacroNodeToFunc(m.node, own)
		if err != nil {
			return c.raise(err)
		}
		result := run(arguments)
		if c.returned != nil {
			result, c.returned = c.returned, nil
		} else if result.IsError() && renderLine.MatchString(result.Error()) {
			c.raised = c.locate(m.file, result)
		}
		return result
	}
}

// leaveMacro is dbt's return(): it stops the macro with an error that bindMacro turns into the value.
func (c *call) leaveMacro(arguments *exec.VarArgs) *exec.Value {
	c.returned = arguments.First()
	return exec.AsValue(errors.New("return() belongs inside a macro"))
}
