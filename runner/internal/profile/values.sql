-- Each distinct value of a column, with how often it comes and every way it can be read.
with counted as (
    select {column}::varchar as text, count(*) as n
    from {table}
    where {column} is not null
    group by {column}
),

trimmed as (
    select text, n, trim(text, e' \t\r\n' || chr(160)) as bare
    from counted
),

split as (
    select
        *,
        case when bare < ':' then regexp_extract(
            bare,
            '^(\d{1,4}[-/. ](?:\d{1,2}|[A-Za-z]{3,9})[-/. ]\d{1,4})(?:[ T](\d{1,2}:\d\d.*))?$',
            ['day', 'time']
        ) end as parts
    from trimmed
    where bare <> ''
),

dated as (
    select
        * exclude (parts),
        translate(nullif(parts.day, ''), '/. ', '---') as day,
        case when parts.time <> '' then coalesce(
            try_strptime('1970-01-01 ' || parts.time, ['%Y-%m-%d %I:%M:%S %p', '%Y-%m-%d %I:%M %p']),
            try_cast('1970-01-01 ' || parts.time as timestamptz)::timestamp
        ) - timestamp '1970-01-01' else interval 0 day end as since_midnight,
        coalesce(parts.time <> '', false) as has_time
    from split
)

select
    text,
    bare,
    n,
    has_time,
    lower(bare) in ('na', 'n/a', '#n/a', 'null', 'nan', 'none', '-', '--', '?') as is_marker,
    lower(bare) in ('true', 'false') as is_boolean,
    case when regexp_matches(bare, '^\d{1,2}:\d\d(:\d\d(\.\d+)?)?$') then try_cast(bare as time) end as time_of_day,
    regexp_matches(bare, '^0\d+$') as is_code,
    case when regexp_matches(bare, '^[-+]?((\d+|[1-9]\d{0,2}([,''\p{Zs}]\d{3})+)(\.\d*)?|\.\d+)([eE][-+]?\d+)?$')
        then nullif(nullif(try_cast(regexp_replace(bare, '[,''\p{Zs}]', '', 'g') as double), 'inf'), '-inf')
    end as with_point,
    case when regexp_matches(bare, '^[-+]?((\d+|[1-9]\d{0,2}([.''\p{Zs}]\d{3})+)(,\d*)?|,\d+)([eE][-+]?\d+)?$')
        then nullif(nullif(try_cast(replace(regexp_replace(bare, '[.''\p{Zs}]', '', 'g'), ',', '.') as double), 'inf'), '-inf')
    end as with_comma,
    case when day similar to '\d{4}-.*' then try_strptime(day, '%Y-%m-%d') + since_midnight end as iso,
    case when day similar to '\d\d-.*-\d\d?' then try_strptime(day, '%y-%m-%d') + since_midnight end as ymd,
    case when day similar to '\d\d?-.*-(\d\d){1,2}' then
        try_strptime(day, ['%d-%m-%y', '%d-%m-%Y', '%d-%b-%y', '%d-%b-%Y', '%d-%B-%y', '%d-%B-%Y']) + since_midnight
    end as dmy,
    case when day similar to '\d\d?-.*-(\d\d){1,2}' then try_strptime(day, ['%m-%d-%y', '%m-%d-%Y']) + since_midnight end as mdy
from dated
