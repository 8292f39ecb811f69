version: 2

models:
  - name: files
    description: A file or sheet that is read, with its source's settings.
  - name: file_columns
    description: A column of a file, with its role.
  - name: layouts
    description: A file, with the position of each role's cell.
  - name: units_rows
    description: The row of units below a wide file's header.
  - name: companion_columns
    description: A wide file's column that gives another's qualifier, limit or unit.
  - name: result_columns
    description: A wide file's column of results.
  - name: monitoring_rows
    description: A row of a wide file, with its sample's details as written.
  - name: monitoring
    description: A cell of a wide file's result column.
  - name: long_results
    description: A result of a long file, or of a wide file's column that has companions, as written.
  - name: sample_rows
    description: A row of any file, with its sample's details as written.
  - name: written_headings
    description: All that a file says about a set of results, other than their values and samples.
  - name: result_cells
    description: A result of any file, as its row, its heading and its value as written.
