-- The first copy of each result: that of the first file by name, and then of the first row.
with firsts as (
    select min(key_pair(row_key, reading_key)) as first_copy
    from cleaned.valid_results
    group by key_pair(sample_key, finding_key)
)

select first_of_pair(first_copy) as row_key, second_of_pair(first_copy) as reading_key
from firsts
order by first_copy
