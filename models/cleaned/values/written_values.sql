-- Each different value under each heading. Files repeat a few thousand of them, so each is read once and joined back.
select heading_key, value_text, count(*) as results
from staging.result_cells
group by heading_key, value_text
