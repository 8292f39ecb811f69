-- A file of results with sample ids but no dates takes its samples' details from the file or sheet that lists most of
-- those ids. Here is each such pair, with the listed samples. An id that is listed in two different ways is left out.
with layouts as (
    select
        file_id,
        shapes.shape,
        arg_min(columns.cell_index, columns.preference) filter (columns.role = 'sample_id') as id_cell,
        count(*) filter (columns.role in ('date', 'year')) > 0 as has_date
    from staging.file_shapes as shapes
    inner join staging.own_columns as columns using (file_id)
    group by file_id, shapes.shape
    having id_cell is not null
),

borrowers as (
    select * from layouts where shape in ('long', 'wide') and not has_date
),

wanted as (
    select distinct borrowers.file_id, borrowers.id_cell, upper(trim(file_rows.cells[borrowers.id_cell])) as sample_id
    from borrowers
    inner join meta.source_rows as file_rows on borrowers.file_id = file_rows.source_file_id
),

listed as (
    select
        lenders.file_id as sample_file_id,
        upper(trim(file_rows.cells[lenders.id_cell])) as sample_id,
        any_value(file_rows.cells) as cells
    from (
        select * from layouts where shape in ('wide', 'samples') and has_date and exists (select 1 from borrowers)
    ) as lenders
    inner join meta.source_rows as file_rows on lenders.file_id = file_rows.source_file_id
    group by all
    having count(distinct file_rows.cells) = 1
),

pairs as (
    select *, count(*) over (partition by file_id, sample_file_id) as shared_ids
    from wanted
    inner join listed using (sample_id)
)

select pairs.file_id, pairs.id_cell, pairs.sample_file_id, pairs.sample_id, pairs.cells
from pairs
inner join staging.files as files on pairs.file_id = files.file_id
inner join staging.files as lenders on pairs.sample_file_id = lenders.file_id
-- Where several files list as many, the one with the most similar name is taken.
qualify rank() over (
    partition by pairs.file_id
    order by pairs.shared_ids desc, levenshtein(files.source_file, lenders.source_file), pairs.sample_file_id
) = 1
