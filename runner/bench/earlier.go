package main

import (
	"log"
	"slices"
)

// againstEarlier compares this wqrun with another, each on its own shipped project.
func (b *bench) againstEarlier() {
	if b.earlier == "" {
		log.Println("without -earlier, the part earlier is left out")
		return
	}
	b.run(b.earlier, "init", "earlier")
	header, rows := b.rows(1)
	b.writeCSV("small.csv", header, slices.Values(slices.Collect(rows)[:500]))
	for _, job := range []struct {
		name, file string
		flags      []string
	}{
		{"core job x10", b.scaled(10), coreFlags},
		{"whole build x10", b.scaled(10), nil},
		{"whole build of 500 rows", "small.csv", nil},
	} {
		m := medians(b.rounds, func() sample { return b.buildFromNothing(job.file, job.flags...) }, func() sample {
			b.remove("earlier/"+database, "earlier/.wqrun")
			args := []string{"build", "--project-dir", "earlier", "--source", "monitoring=" + job.file}
			return b.run(b.earlier, append(args, job.flags...)...)
		})
		b.report(job.name+" / the earlier wqrun", m[0], m[1])
	}
}
