-- seeds/qualifiers.csv as it holds in each format that is in use. A format's own row wins, and then the later row.
-- Numbers that stand for a blank, such as -999, are matched as numbers.
select
    formats.format,
    if(starts_with(qualifier, '-') and try_cast(qualifier as double) is not null, null, qualifier_key(qualifier))
        as code_key,
    if(starts_with(qualifier, '-'), try_cast(qualifier as double), null) as number,
    arg_max(lower(trim(meaning)), (qualifiers.format is not null, qualifiers.rowid)) as meaning
from seeds.qualifiers as qualifiers
inner join (select distinct format from staging.file_shapes) as formats
    on coalesce(lower(trim(qualifiers.format)), formats.format) = formats.format
group by 1, 2, 3
