#pragma once

namespace tessera::gpu {

// A pair of braces initialises exactly one member, array or not, so the most pairs that compile count them.
#define TESSERA_UNWRAP(...) __VA_ARGS__
#define TESSERA_IF_MEMBERS(braces, ...)                          \
    if constexpr (requires { Struct{TESSERA_UNWRAP braces}; }) { \
        const auto& [__VA_ARGS__] = value;                       \
        visit_all(__VA_ARGS__);                                  \
    } else

/// Visits each member of an aggregate, in order. One with too many members does not compile.
template <class Struct, class Visit>
void for_each_member(const Struct& value, Visit visit) {
    const auto visit_all = [&](const auto&... members) { (visit(members), ...); };
    // clang-format off
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n,o)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m,n)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l,m)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k,l)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j,k)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i,j)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h,i)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{},{}), a,b,c,d,e,f,g,h)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{},{}), a,b,c,d,e,f,g)
    TESSERA_IF_MEMBERS(({},{},{},{},{},{}), a,b,c,d,e,f)
    TESSERA_IF_MEMBERS(({},{},{},{},{}), a,b,c,d,e)
    TESSERA_IF_MEMBERS(({},{},{},{}), a,b,c,d)
    TESSERA_IF_MEMBERS(({},{},{}), a,b,c)
    TESSERA_IF_MEMBERS(({},{}), a,b)
    TESSERA_IF_MEMBERS(({}), a)
    static_assert(sizeof(Struct) == 0, "it is not an aggregate");
    // clang-format on
}

#undef TESSERA_IF_MEMBERS
#undef TESSERA_UNWRAP

}  // namespace tessera::gpu
