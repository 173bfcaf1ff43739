/* Ranking the nodes of a graph, and taking them by rank. */
#include "pattern/worklist.h"

/* Depth first through inputs. Until a node has its rank, that counts the edges followed from it;
 * the heap serves as the stack. */
static void rank_from(ord_worklist *list, const ord_graph *graph, uint32_t start)
{
    uint32_t *top = list->heap + graph->count, *stack = top;
    *--stack = start;
    list->holds[start] = true;
    while (stack < top) {
        ord_node *node = &graph->nodes[*stack];
        if (list->ranks[*stack] == node->num_edges) {
            list->ranks[*stack++] = (uint32_t)list->count;
            list->by_rank[list->count++] = node;
            continue;
        }
        const ord_node *input = node->inputs[list->ranks[*stack]++].node;
        if (input && !list->holds[input->place]) {
            list->holds[input->place] = true;
            *--stack = input->place;
        }
    }
}

ord_worklist ord_worklist_of(const ord_graph *graph)
{
    ord_arena *arena = graph->arena;
    size_t count = graph->count;
    ord_worklist list = {ORD_NEW(arena, ord_node *, count), ORD_NEW(arena, uint32_t, count),
                         ORD_NEW(arena, bool, count), ORD_NEW(arena, uint32_t, count), 0};
    for (uint32_t i = 0; i < count; i++)
        if (!list.holds[i])
            rank_from(&list, graph, i);
    for (uint32_t i = 0; i < count; i++)
        list.heap[i] = i;
    return list;
}

void ord_worklist_push(ord_worklist *list, const ord_node *node)
{
    uint32_t rank = list->ranks[node->place];
    if (list->holds[rank])
        return;
    list->holds[rank] = true;
    size_t at = list->count++;
    for (; at && list->heap[(at - 1) / 2] > rank; at = (at - 1) / 2)
        list->heap[at] = list->heap[(at - 1) / 2];
    list->heap[at] = rank;
}

ord_node *ord_worklist_pop(ord_worklist *list)
{
    if (!list->count)
        return NULL;
    uint32_t *heap = list->heap, first = heap[0], last = heap[--list->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < list->count; at = child) {
        child += child + 1 < list->count && heap[child + 1] < heap[child];
        if (last < heap[child])
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    list->holds[first] = false;
    return list->by_rank[first];
}
