package jinja

import (
	"errors"
	"fmt"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/wqrun/wqrun/runner/internal/jinja/python"
	"github.com/wqrun/wqrun/runner/internal/jinja/syntax"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// The most that one rendering may take. Steps stop a long loop the same way on every machine; seconds are for the few
// single steps that can take long, such as comparing two huge nests of lists.
const (
	maxSteps     = 10_000_000
	maxSeconds   = 20
	maxMemory    = 256 << 20
	maxCallDepth = 100
)

// renderer is one rendering.
type renderer struct {
	*Library
	globals Globals
	// isValue means that the template is a value of YAML.
	isValue bool
	// known and objects hold the globals, macros and objects that the template has used, as its own values.
	known   map[string]any
	objects map[*Object]*python.Object
	// place is the line of the project that is being rendered.
	place atomic.Pointer[project.Place]
	// isAbandoned means that nobody waits for the result, and isWaiting that a Func is running.
	isAbandoned, isWaiting atomic.Bool

	steps, depth int
	// made estimates the bytes of all values so far, and heapBefore is what the process held when that was still small.
	made, heapBefore int
	// returned holds the argument of return() on its way out of a macro.
	returned *any
}

// run does the work in a goroutine of its own, so that it can be given up in the middle of a step.
func (l *Library) run(start project.Place, globals Globals, work func(*renderer)) error {
	if err := l.stopped.Load(); err != nil {
		return *err
	}
	r := &renderer{Library: l, globals: globals, known: map[string]any{}, objects: map[*Object]*python.Object{}}
	r.place.Store(&start)
	done := make(chan error, 1)
	go func() {
		defer func() { done <- r.failure(recover()) }()
		work(r)
	}()
	err := r.wait(done)
	if errors.Is(err, python.ErrLimit) {
		l.stopped.Store(&err)
	}
	return err
}

func (r *renderer) wait(done <-chan error) error {
	defer r.isAbandoned.Store(true)
	clock := time.NewTicker(time.Second)
	defer clock.Stop()
	for seconds := 0; seconds < maxSeconds; {
		select {
		case err := <-done:
			return err
		case <-r.ctx.Done():
			return r.ctx.Err()
		case <-clock.C:
			if !r.isWaiting.Load() {
				seconds++
			}
		}
	}
	return r.place.Load().Errorf("%w: it ran for more than %d seconds", python.ErrLimit, maxSeconds)
}

// failure gives what a rendering panicked with its line.
func (r *renderer) failure(cause any) error {
	switch cause := cause.(type) {
	case nil:
		return nil
	case python.Error:
		return r.place.Load().Errorf("%w", cause.Err)
	}
	return fmt.Errorf("%s: wqrun failed on this template: %v", r.place.Load().Position(), cause)
}

// at notes the line. Those of the built-in macros have no file, so their faults fall on the line that called them.
func (r *renderer) at(node syntax.Node) {
	if place := node.Where(); place.File != "" {
		r.place.Store(place)
	}
}

func (r *renderer) step() {
	if r.steps++; r.steps > maxSteps || r.isAbandoned.Load() {
		python.Exceed("it took more than %d million steps", maxSteps/1_000_000)
	}
	r.allocate(64)
}

// keep counts a value that was just made.
func (r *renderer) keep(value any) any {
	r.allocate(python.Size(value))
	return value
}

// allocate looks at the heap now and then, since most of what a template makes is soon dropped.
func (r *renderer) allocate(bytes int) {
	const interval = 16 << 20
	before := r.made
	if r.made += bytes; r.made/interval == before/interval {
		return
	}
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	if live := int(heap[0].Value.Uint64()); before < interval {
		r.heapBefore = live
	} else if min(r.made, live-r.heapBefore) > maxMemory {
		python.Exceed("it holds more than %d MB", maxMemory>>20)
	}
}

// enter counts a call that could lead to another. The result undoes it.
func (r *renderer) enter() (leave func()) {
	if r.depth++; r.depth > maxCallDepth {
		python.Exceed("macros call each other more than %d deep", maxCallDepth)
	}
	return func() { r.depth-- }
}
