package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The synthetic inputs here cost what a file of few distinct texts hides.

type analyte struct {
	name, unit string
	level      float64
}

var (
	epoch   = time.Date(2005, 1, 1, 0, 0, 0, 0, time.UTC)
	sensors = []analyte{{"pH", "pH", 7.3}, {"Temperature", "°C", 11}, {"DO", "mg/L", 9}, {"Conductivity", "µS/cm", 400}, {"Turbidity", "NTU", 5}}
	// The ions balance.
	ions = []analyte{
		{"Calcium", "mg/L", 40}, {"Magnesium", "mg/L", 12}, {"Sodium", "mg/L", 23},
		{"Chloride", "mg/L", 35}, {"Sulphate", "mg/L", 48}, {"Alkalinity as CaCO3", "mg/L", 100},
	}
	elements = strings.Fields("Ag Al As B Ba Be Cd Co Cr Cu Fe Hg Li Mn Mo Ni Pb Sb Se Sn Sr Ti Tl V Zn")
)

// maker writes inputs into the scratch folder, the same ones in every run.
type maker struct {
	*bench
	random *rand.Rand
}

func (m maker) near(level float64, digits int) string {
	return strconv.FormatFloat(level*(0.9+0.2*m.random.Float64()), 'f', digits, 64)
}

func (m maker) table(name string, header []string, rows int, row func(i int) []string) string {
	m.writeCSV(name, header, func(yield func([]string) bool) {
		for i := 0; i < rows && yield(row(i)); i++ {
		}
	})
	return name
}

// long has nearly every value and time different.
func (m maker) long(results int) string {
	header := []string{"location", "date", "parameter", "value", "unit", "sample_id"}
	return m.table(fmt.Sprint("long", results, ".csv"), header, results, func(i int) []string {
		sensor, at := sensors[i%len(sensors)], epoch.Add(time.Duration(m.random.IntN(600_000_000))*time.Second)
		site := fmt.Sprint("Site ", m.random.IntN(200))
		return []string{site, at.Format(time.DateTime), sensor.name, m.near(sensor.level, -1), sensor.unit, fmt.Sprint("S", i)}
	})
}

// logger has five sensors, read every minute.
func (m maker) logger(rows int) string {
	header := []string{"Site", "Date"}
	for _, sensor := range sensors {
		header = append(header, sensor.name+" ("+sensor.unit+")")
	}
	return m.table(fmt.Sprint("logger", rows, ".csv"), header, rows, func(i int) []string {
		row := []string{"Weir", epoch.Add(time.Duration(i) * time.Minute).Format(time.DateTime)}
		for _, sensor := range sensors {
			row = append(row, m.near(sensor.level, 3))
		}
		return row
	})
}

// monthly is a sheet of some sites' monthly results, up to the end of 2024.
func (m maker) monthly(name string, columns []string, firstSite, sites, months int) string {
	return m.table(name, append([]string{"Site", "Date"}, columns...), sites*months, func(i int) []string {
		day := time.Date(2024, time.Month(12-i%months), 15, 0, 0, 0, 0, time.UTC)
		row := []string{fmt.Sprint("Site ", firstSite+i/months), day.Format(time.DateOnly)}
		for range columns {
			row = append(row, m.near(3, 3))
		}
		return row
	})
}

func metals() (columns []string) {
	for _, element := range elements {
		columns = append(columns, element+" (µg/L)", "Dissolved "+element+" (µg/L)")
	}
	return columns
}

// years has 60 years of 50 metals at each site.
func (m maker) years(sites int) string {
	return m.monthly(fmt.Sprint("years", sites, ".csv"), metals(), 0, sites, 720)
}

// files each have 200 rows, and three columns that no other has.
func (m maker) files(count int) string {
	for site := range count {
		columns := metals()
		m.random.Shuffle(len(columns), func(i, j int) { columns[i], columns[j] = columns[j], columns[i] })
		columns = slices.Clip(columns[:8])
		for i := range 3 {
			columns = append(columns, fmt.Sprintf("Compound %d-%d (µg/L)", site, i))
		}
		m.monthly(fmt.Sprintf("files%d/%04d.csv", count, site), columns, site, 1, 200)
	}
	return fmt.Sprint("files", count, "/*.csv")
}

// lab has six ions and 50 metals in each sample. One metal in five is below its limit, and one sample in ten is a replicate or a blank.
func (m maker) lab(samples int) string {
	header := []string{"Site", "Date", "Sample Type", "Parameter", "Result", "Unit", "Reporting Limit"}
	analytes := slices.Clone(ions)
	for _, element := range elements {
		analytes = append(analytes, analyte{element, "µg/L", 3}, analyte{"Dissolved " + element, "µg/L", 2})
	}
	return m.table(fmt.Sprint("lab", samples, ".csv"), header, samples*len(analytes), func(i int) []string {
		sample, a := i/len(analytes), analytes[i%len(analytes)]
		visit, sampleType := sample, "Sample"
		switch sample % 20 {
		case 9:
			visit, sampleType = sample-1, "Field Replicate"
		case 19:
			visit, sampleType = sample-1, "Field Blank"
		}
		result := m.near(a.level, 3)
		if sampleType == "Field Blank" || a.unit == "µg/L" && m.random.IntN(5) == 0 {
			result = "<0.5"
		}
		site, day := fmt.Sprint("Site ", visit/200), epoch.AddDate(0, visit%200, 14)
		return []string{site, day.Format(time.DateOnly), sampleType, a.name, result, a.unit, "0.5"}
	})
}

// sites have names that all start alike, as real ones do.
func (m maker) sites(count int) string {
	word := func() string {
		letters := make([]byte, 5+m.random.IntN(4))
		for i := range letters {
			letters[i] = byte('a' + m.random.IntN(26))
		}
		return string(letters)
	}
	return m.table(fmt.Sprint("sites", count, ".csv"), []string{"Site", "Date", "pH"}, count, func(int) []string {
		return []string{"River " + word() + " at " + word() + " Bridge", "2024-03-15", m.near(7.3, 2)}
	})
}

// names has one result of each of many unlisted parameters.
func (m maker) names(count int) string {
	header := []string{"Site", "Date", "Parameter", "Result", "Unit"}
	return m.table(fmt.Sprint("names", count, ".csv"), header, count, func(i int) []string {
		return []string{"Weir", "2024-03-15", fmt.Sprint("Compound ", i), m.near(3, 3), "µg/L"}
	})
}

// day has all its results on one day, of one parameter. A quarter of them are blanks that fail.
func (m maker) day(results int) string {
	header := []string{"Site", "Date", "Sample ID", "Sample Type", "Parameter", "Result", "Unit", "Reporting Limit"}
	return m.table(fmt.Sprint("day", results, ".csv"), header, results, func(i int) []string {
		sampleType := "Sample"
		if i%4 == 0 {
			sampleType = "Field Blank"
		}
		return []string{"Weir", "2024-03-15", fmt.Sprint("L-", i), sampleType, "Zinc", m.near(3, 3), "µg/L", "0.5"}
	})
}

// crowd has all its samples at one place on two days. Each has a formula's inputs, a part and its whole, and every fourth
// is a replicate. On the first day samples have ids, and on the second each result has a time of its own.
func (m maker) crowd(results int) string {
	header := []string{"Site", "Date", "Time", "Sample ID", "Sample Type", "Parameter", "Result", "Unit"}
	analytes := []analyte{{"Ammonia as N", "mg/L", 0.2}, {"Zinc", "µg/L", 9}, {"Dissolved zinc", "µg/L", 4}, sensors[0], sensors[1]}
	return m.table(fmt.Sprint("crowd", results, ".csv"), header, results, func(i int) []string {
		sample, a := i/len(analytes), analytes[i%len(analytes)]
		day, clock, id, sampleType := "2024-03-15", "", fmt.Sprint("L", sample), "Sample"
		if sample%4 == 3 {
			id, sampleType = fmt.Sprint("L", sample-1, "-DUP"), "Field Replicate"
		}
		if i >= results/2 {
			day, clock, id = "2024-03-16", epoch.Add(time.Duration(m.random.IntN(86400))*time.Second).Format(time.TimeOnly), ""
		}
		// The values are close, so that a replicate agrees with its sample.
		value := strconv.FormatFloat(a.level*(1+m.random.Float64()/100), 'f', 6, 64)
		return []string{"Weir", day, clock, id, sampleType, a.name, value, a.unit}
	})
}
