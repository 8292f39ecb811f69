-- Every result, as its row and its reading. Storing no more than this is what keeps large builds quick.
select cells.row_id + readings.position as result_id, cells.row_id, readings.reading_id
from staging.written_cells as cells
inner join staging.readings as readings using (column_id, details, value_text)
