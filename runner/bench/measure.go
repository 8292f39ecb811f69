package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// sample is one run of a command.
type sample struct {
	seconds, cpuSeconds, peakMB float64
	output                      string
}

func (s sample) String() string {
	return fmt.Sprintf("%.2f s (CPU %.1f), %.0f MB", s.seconds, s.cpuSeconds, s.peakMB)
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// run times a command in the scratch folder.
func (b *bench) run(program string, args ...string) sample {
	cmd := exec.Command(program, args...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = b.dir, &stdout, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		log.Panicf("%s: %v\n%s%s", cmd, err, &stdout, &stderr)
	}
	seconds, peak := time.Since(start).Seconds(), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return sample{seconds, cpu.Seconds(), peak / 1e6, strings.TrimSpace(stdout.String())}
}

func (b *bench) wqrun(args ...string) sample { return b.run(b.path("wqrun"), args...) }

func (b *bench) remove(names ...string) {
	for _, name := range names {
		check(os.RemoveAll(b.path(name)))
	}
}

func (b *bench) write(name, text string) {
	check(os.MkdirAll(filepath.Dir(b.path(name)), 0o777))
	check(os.WriteFile(b.path(name), []byte(text), 0o666))
}

// medians runs the sides in turn, round after round, so that a slow minute slows them all.
func medians(rounds int, sides ...func() sample) []sample {
	samples := make([][]sample, len(sides))
	for range rounds {
		for i, side := range sides {
			samples[i] = append(samples[i], side())
		}
	}
	middle := make([]sample, len(sides))
	for i, all := range samples {
		slices.SortFunc(all, func(a, b sample) int { return cmp.Compare(a.seconds, b.seconds) })
		middle[i] = all[len(all)/2]
	}
	return middle
}

func (b *bench) report(measure string, this, against sample) {
	ratio, cpuRatio := fmt.Sprintf("%.2f", this.seconds/against.seconds), fmt.Sprintf("%.2f", this.cpuSeconds/against.cpuSeconds)
	row := []any{measure, this.String(), against.String(), ratio, cpuRatio}
	b.results.Values = append(b.results.Values, row)
	log.Println(row...)
}

// requireEqual marks the table if two sides didn't do the same work.
func (b *bench) requireEqual(what, this, against string) {
	verdict := "equal"
	if this != against {
		verdict = "DIFFERENT"
	}
	b.results.Values = append(b.results.Values, []any{what, this, against, verdict, ""})
}
