package main

import (
	"fmt"
	"math/rand/v2"
)

// everyStandard makes a build assess all that wqrun ships.
const everyStandard = "standards=screening,ccme_aquatic_life,us_recreation,ireland_rivers"

// kinds builds each kind of synthetic input at several sizes, and compares the larger ones with the smallest.
func (b *bench) kinds() {
	m := maker{b, rand.New(rand.NewPCG(1, 2))}
	b.growth("long", m.long, []int{100_000, 1_000_000})
	b.growth("files", m.files, []int{100, 500, 1000})
	b.growth("years", m.years, []int{10, 100})
	b.growth("lab", m.lab, []int{2000, 20_000}, "--var", everyStandard)
	logger, whole := b.growth("logger", m.logger, []int{100_000, 1_000_000})
	added := m.monthly("added.csv", metals()[:4], 0, 1, 12)
	b.report("one small file added / whole build", b.build(logger, "--source", "monitoring="+added), whole)
}

// squares builds the inputs on which comparing every pair of places, parameters or results would show.
func (b *bench) squares() {
	m := maker{b, rand.New(rand.NewPCG(1, 2))}
	b.growth("sites", m.sites, []int{1000, 2000, 20_000})
	b.growth("names", m.names, []int{2000, 20_000})
	b.growth("day", m.day, []int{1000, 10_000, 100_000})
	b.growth("crowd", m.crowd, []int{10_000, 100_000}, "--var", everyStandard)
}

// growth returns the largest input and its build, which is the one left in the database.
func (b *bench) growth(kind string, write func(int) string, sizes []int, flags ...string) (largest string, last sample) {
	var builds []func() sample
	for _, size := range sizes {
		pattern := write(size)
		builds = append(builds, func() sample { return b.buildFromNothing(pattern, flags...) })
		largest = pattern
	}
	// The first build on new columns checks the charts again, which would make the smallest input look dearer.
	builds[0]()
	s := medians(b.rounds, builds...)
	for i := 1; i < len(sizes); i++ {
		b.report(fmt.Sprintf("%s %d / %d", kind, sizes[i], sizes[0]), s[i], s[0])
	}
	return largest, s[len(s)-1]
}

// own shows what the memory budget costs and saves on a file of any shape.
func (b *bench) own() {
	if b.ownFile == "" {
		return
	}
	m := medians(b.rounds, func() sample { return b.buildFromNothing(b.ownFile) },
		func() sample { return b.buildFromNothing(b.ownFile, "--memory-limit", "16GB") })
	b.report("your own file / with --memory-limit 16GB", m[0], m[1])
}
