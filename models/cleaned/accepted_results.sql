{{ config(materialized='view') }}
-- The results that are neither rejected nor duplicates. The rules that doubt read this.
select results.*
from cleaned.valid_results as results
anti join cleaned.duplicates using (result_id)
