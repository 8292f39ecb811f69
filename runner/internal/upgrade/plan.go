package upgrade

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/wqrun/wqrun/runner/internal/upgrade/merge"
)

// savedSuffix marks the user's version of a replaced file. A build reads no such file.
const savedSuffix = ".mine"

// plan is an upgrade that has been worked out and not yet made.
type plan struct {
	Result
	edit
	folder          folder
	options         Options
	base, own, next Files
	seeds           map[string]seedSettings
}

// versions are those of one shipped file. A path is empty for a release that lacks the file.
type versions struct {
	basePath, nextPath string
	base, own, next    string
	isPresent          bool
}

// ownPath is where the user's version is, or would be.
func (v versions) ownPath() string { return cmp.Or(v.basePath, v.nextPath) }

func makePlan(ctx context.Context, f folder, base, next Release, o Options) (p *plan, err error) {
	p = &plan{
		Result: Result{From: base.Version, To: next.Version}, edit: edit{Files{}, Files{}},
		folder: f, options: o, base: base.Files, next: next.Files,
	}
	paths := slices.Compact(slices.Sorted(slices.Values(append(p.base.paths(), p.next.paths()...))))
	if err := o.check(paths); err != nil {
		return p, err
	}
	if p.own, err = f.read(paths...); err != nil {
		return p, err
	}
	if p.seeds, err = readSeedSettings(p.next); err != nil {
		return p, err
	}
	for _, v := range p.follow(paths) {
		if err := p.add(ctx, v); err != nil {
			return p, err
		}
	}
	return p, nil
}

// follow lists the files that the release changed. One that left a folder as its name appeared in another has moved.
func (p *plan) follow(paths []string) []versions {
	left, arrived := map[string][]string{}, map[string][]string{}
	label := func(name string) string { return strings.Split(name, "/")[0] + "/" + path.Base(name) }
	for _, name := range paths {
		if _, stays := p.next[name]; !stays {
			left[label(name)] = append(left[label(name)], name)
		} else if _, wasShipped := p.base[name]; !wasShipped {
			arrived[label(name)] = append(arrived[label(name)], name)
		}
	}
	var all []versions
	for _, name := range paths {
		v, from, to := versions{basePath: name, nextPath: name}, left[label(name)], arrived[label(name)]
		hasMoved := len(from) == 1 && len(to) == 1 && !p.own.has(to[0])
		switch {
		case hasMoved && name == to[0]:
			continue
		case hasMoved && name == from[0]:
			v.nextPath = to[0]
		case !p.next.has(name):
			v.nextPath = ""
		case !p.base.has(name):
			v.basePath = ""
		case p.base[name] == p.next[name]:
			continue
		}
		v.base, v.next = p.base[v.basePath], p.next[v.nextPath]
		v.own, v.isPresent = p.own[v.ownPath()]
		all = append(all, v)
	}
	return all
}

func (p *plan) add(ctx context.Context, v versions) error {
	switch {
	case !v.isPresent && v.basePath == "":
		p.store(v, v.next, Change{Action: Added})
	case !v.isPresent && v.nextPath != "":
		detail := "you deleted it, and it stays deleted; the new version is in " + RecordFile
		p.Changes = append(p.Changes, Change{Path: v.nextPath, Action: Kept, Detail: detail})
	case !v.isPresent:
	case plainText(v.own) == plainText(v.base) && v.basePath != "", plainText(v.own) == plainText(v.next):
		p.takeNext(v)
	case path.Ext(v.ownPath()) == ".csv":
		return p.addTable(ctx, v)
	default:
		return p.addText(v)
	}
	return nil
}

func (p *plan) takeNext(v versions) {
	if v.nextPath == "" {
		p.store(v, "", Change{Action: Removed})
	} else {
		p.store(v, v.next, Change{Action: Updated})
	}
}

// store puts a text in the place of the user's file, or removes that if the release has no such file.
func (p *plan) store(v versions, text string, change Change) {
	if v.isPresent {
		p.before[v.ownPath()] = v.own
	}
	if v.nextPath != "" {
		p.after[v.nextPath] = text
	}
	if change.Path = cmp.Or(v.nextPath, v.basePath); change.Path != v.ownPath() {
		change.Detail = strings.TrimSuffix("moved from "+v.ownPath()+"; "+change.Detail, "; ")
	}
	p.Changes = append(p.Changes, change)
}

func (p *plan) addText(v versions) error {
	if v.basePath == "" || v.nextPath == "" {
		return p.conflict(v, "")
	}
	base, own, next := plainText(v.base), plainText(v.own), plainText(v.next)
	merged, isClean := merge.Lines(base, own, next)
	var clashes []merge.Clash
	if extension := path.Ext(v.nextPath); extension == ".yml" || extension == ".yaml" {
		merged, clashes, isClean = merge.YAML(base, own, next)
	}
	if !isClean {
		return p.conflict(v, "")
	}
	p.store(v, savedAs(merged, v.own), Change{Action: Merged, Clashes: clashes})
	return nil
}

// conflict settles a file as the options say, or else stops the upgrade.
func (p *plan) conflict(v versions, reason string) error {
	switch p.options.settle(v.ownPath()) {
	case Kept:
		if v.nextPath = cmp.Or(v.nextPath, v.basePath); p.next.has(v.nextPath) {
			p.store(v, v.own, Change{Action: Kept, Detail: "the release's version is in " + RecordFile})
		} else {
			p.store(v, v.own,
				Change{Action: Kept, Detail: "it is now a file of your own, which no shipped model reads"})
		}
	case Replaced:
		saved, err := p.freePath(cmp.Or(v.nextPath, v.basePath), savedSuffix)
		p.after[saved] = v.own
		p.store(v, v.next, Change{Action: Replaced, Detail: "your version is saved as " + saved})
		return err
	default:
		p.Conflicts = append(p.Conflicts, v.conflict(reason))
	}
	return nil
}

// freePath numbers a path if the project already has a file there.
func (p *plan) freePath(stem, suffix string) (string, error) {
	for n, name := 2, stem+suffix; ; n, name = n+1, fmt.Sprintf("%s.%d%s", stem, n, suffix) {
		if found, err := p.folder.read(name); err != nil || len(found) == 0 {
			return name, err
		}
	}
}

func (v versions) conflict(reason string) Conflict {
	diff := func(path, label, text string) string {
		if v.basePath == "" {
			return udiff.Unified("/dev/null", path+label, "", plainText(text))
		}
		return udiff.Unified(v.basePath+" (as it was shipped)", path+label, plainText(v.base), plainText(text))
	}
	c := Conflict{Path: v.ownPath(), Own: diff(v.ownPath(), " (yours)", v.own)}
	switch {
	case v.nextPath == "":
		c.Reason = cmp.Or(reason, "you changed it, and the release no longer has it")
		return c
	case v.basePath == "":
		c.Reason = cmp.Or(reason, "the release has a file with the name of this one of yours: rename yours")
	default:
		c.Reason = cmp.Or(reason, "you and the release changed the same lines")
	}
	c.Next = diff(v.nextPath, " (the release's)", v.next)
	return c
}
