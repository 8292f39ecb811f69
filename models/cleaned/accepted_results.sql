{{ config(materialized='view') }}
-- The results that are neither rejected nor duplicates. The rules that doubt read this.
select *
from cleaned.valid_results
-- Not an anti join, for which the engine may hold every result in memory when there are many duplicates.
where result_id not in (select result_id from cleaned.duplicates where result_id is not null)
