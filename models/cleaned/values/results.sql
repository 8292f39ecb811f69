-- Every raw result, as the keys of its row and its reading.
select cells.row_key, readings.reading_key
from staging.result_cells as cells
inner join cleaned.readings as readings using (heading_key, value_text)
