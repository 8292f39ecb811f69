-- Each result that was dropped as a copy, and the one that was kept. trusted.duplicate_rows spells them out.
-- A copy of a result that was itself dropped, as restated, points to the one that was kept in the end.
select
    copies.row_id,
    copies.reading_id,
    kept.row_id as kept_row_id,
    kept.reading_id as kept_reading_id
from cleaned.duplicates as duplicates
left join cleaned.duplicates as further on duplicates.kept_result_id = further.result_id
inner join staging.result_cells as copies on duplicates.result_id = copies.result_id
inner join staging.result_cells as kept on coalesce(further.kept_result_id, duplicates.kept_result_id) = kept.result_id
