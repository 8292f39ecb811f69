package export_test

import (
	"archive/zip"
	"encoding/xml"
	"io/fs"
	"testing"
)

// readPart decodes a part of a workbook with the standard library, which shares no code with the writer.
func readPart(t *testing.T, path, part string, into any) {
	t.Helper()
	archive, err := zip.OpenReader(path)
	must(t, err)
	data, err := fs.ReadFile(archive, part)
	must(t, err)
	must(t, xml.Unmarshal(data, into))
	must(t, archive.Close())
}

func TestWorkbookCells(t *testing.T) {
	f := newFixture(t, `create table t as select '=1+1' as "=a", '-5' as b, -1.50 as c, 0.1::double + 0.7 as d, 1234567890123456 as e,
		1000000000000000000 as f, date '2024-02-29' as g, timestamptz '2024-02-29 14:00:00+02' as h, date '1880-01-01' as i,
		true as j, 'nan'::double as k, null as l`, nil)
	f.export(request("t.xlsx", "t"))
	var sheet struct {
		Rows []struct {
			Cells []struct {
				Type    string `xml:"t,attr"`
				Formula string `xml:"f"`
				Value   string `xml:"v"`
				Text    string `xml:"is>t"`
			} `xml:"c"`
		} `xml:"sheetData>row"`
	}
	readPart(t, "t.xlsx", "xl/worksheets/sheet1.xml", &sheet)
	var cells []string
	for _, cell := range append(sheet.Rows[0].Cells[:1], sheet.Rows[1].Cells...) {
		cells = append(cells, cell.Type+cell.Formula+" "+cell.Value+cell.Text)
	}
	expect(t, cells, []string{
		"inlineStr =a", "inlineStr =1+1", "inlineStr -5", " -1.5", " 0.8", "inlineStr 1234567890123456",
		" 1000000000000000000", " 45351", " 45351.5", "inlineStr 1880-01-01", "b 1", "inlineStr NaN",
	})
}

func TestSheetNames(t *testing.T) {
	f := newFixture(t, `create schema a; create table a.t (n int); create table t (n int); create table "x/[y]" (n int); create table sheet1 (n int);
		create table a_name_longer_than_excel_allows_1 (n int); create table a_name_longer_than_excel_allows_2 (n int)`, nil)
	f.export(request("all.xlsx", "a", "main"))
	var book struct {
		Sheets []struct {
			Name string `xml:"name,attr"`
		} `xml:"sheets>sheet"`
	}
	readPart(t, "all.xlsx", "xl/workbook.xml", &book)
	var names []string
	for _, sheet := range book.Sheets {
		names = append(names, sheet.Name)
	}
	expect(t, names, []string{"a_t", "a_name_longer_than_excel_allows", "a_name_longer_than_excel_allo_2", "sheet1", "main_t", "x__y_"})
}

func TestWhatASheetCannotHoldIsRefused(t *testing.T) {
	f := newFixture(t, "create view tall as from range(1048576); create view long as select repeat('😀', 16384) as note", nil)
	f.refuses(request("t.xlsx", "tall"), "main.tall has 1,048,576 rows, and a sheet holds 1,048,575")
	f.refuses(request("t.xlsx", "long"), `row 1 of the column "note" is longer than the 32,767 characters`)
}
