{{ config(materialized='incremental', full_refresh=false) }}
-- History: a row for each file, each time that a build processes it.
select
    counts.file_id::bigint{% if is_incremental() %} + (select coalesce(max(ingestion_run_id), 0) from {{ this }}){% endif %}
        as ingestion_run_id,
    build.build_id::bigint as build_id,
    build.started_at::timestamp as ingested_at,
    counts.* exclude (file_id)
from cleaned.file_counts as counts
cross join meta.current_build as build
