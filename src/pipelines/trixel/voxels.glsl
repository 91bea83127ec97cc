// Finding a voxel in the pool, and placing it on a canvas.
#include "gpu/table.glsl"
#include "pipelines/trixel/canvas.glsl"

layout(constant_id = 0) const uint variant = 0u;

#ifdef PARAMS_ARE_FLAT
layout(location = 0) flat in VoxelParams params;
#else
layout(binding = 0) uniform Params { VoxelParams params; };
#endif
TABLE(1, pool);  // A position, then a colour.
TABLE(2, jobs);
TABLE(3, placements);  // Three rows each: a matrix's, then a whole-number offset.

struct Job {
    int first;  // In the pool.
    int count;
    int rank;
    uint lines;
    int placement;
    // A voxel that is tilted or scaled may cover several cells, and has a job for each that it might. Otherwise -1.
    int candidate;
};

// A voxel's number in this canvas's frame is its job's times job_size, plus its place in the job.
Job job_of(int number) {
    ivec4 words = ivec4(table_entry(jobs, number / job_size));
    return Job(words.x, words.y & 255, words.y >> 8 & 255, uint(words.y >> 16), words.z, words.w);
}

uvec4 fetch_voxel(Job job, int number) { return table_entry(pool, job.first + (number & (job_size - 1))); }

struct Placement {
    mat3 transposed;
    ivec3 offset;
};

Placement placement_of(Job job) {
    uvec4 x = table_entry(placements, job.placement);
    uvec4 y = table_entry(placements, job.placement + 1);
    uvec4 z = table_entry(placements, job.placement + 2);
    return Placement(mat3(uintBitsToFloat(x.xyz), uintBitsToFloat(y.xyz), uintBitsToFloat(z.xyz)),
                     ivec3(x.w, y.w, z.w));
}

// Gives its least corner in steps of 1 / divisions, or false if there is nothing to draw.
bool place_voxel(Job job, Placement placement, int number, int divisions, out ivec3 corner) {
    mat3 transposed = placement.transposed;
    vec3 center = uintBitsToFloat(fetch_voxel(job, number).xyz) + 0.5;
    vec3 placed = center * transposed;
    bool present = (number & (job_size - 1)) < job.count;
    corner = ivec3(floor((placed - 0.5) * float(divisions) + 0.5));

    if ((variant & voxels_resampled) != 0u && job.candidate >= 0) {
        // A cell is the voxel's if its centre maps back inside it, which leaves neither holes nor overlaps.
        // The sample is a little off centre, so that it does not fall on a border at 45 degrees.
        const vec3 middle = vec3(0.503, 0.507, 0.511);
        vec3 reach = 0.5 * (vec3(1.0) * mat3(abs(transposed[0]), abs(transposed[1]), abs(transposed[2])));
        vec3 cell =
            ceil(placed - reach - middle) + vec3(ivec3(job.candidate, job.candidate >> 8, job.candidate >> 16) & 255);
        present = present && all(lessThanEqual(abs((cell + middle) * inverse(transposed) - center), vec3(0.5)));
        corner = ivec3(cell) * divisions;
    }
    corner += placement.offset;
    return present;
}

// Anchors are the grid points on which cubes are centred, half of each row.
ivec2 anchor_texel(ivec2 grid) { return (grid - params.first_anchor) >> ivec2(1, 0); }
