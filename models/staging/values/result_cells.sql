-- Every result, as its row and its reading. Storing no more than this is what keeps large builds quick.
-- A result's id counts the cells of its file, on from the file's own id. A crosstab's rows are single cells already.
with readings as (
    select readings.*, case when shapes.shape = 'crosstab' then 1 else shapes.width end as cells_in_a_row
    from staging.readings as readings
    inner join staging.file_shapes as shapes using (file_id)
)

select
    readings.file_id + (cells.row_id - readings.file_id) * readings.cells_in_a_row + readings.position as result_id,
    cells.row_id,
    readings.reading_id
from staging.written_cells as cells
inner join readings using (column_id, details, value_text)
